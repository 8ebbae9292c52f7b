//! Tells events that pile up from a steady ta that is too small for the clock.

use crate::base::{Result, Time};
use crate::kernel::components::part::Schedule;
use crate::kernel::components::single::SinglePart;
use crate::kernel::traits::{AtomicState, Model, Scope, StateVisitor};

/// Random tas fall this often in a row once in 40,320 times.
const FALLS_OF_A_TREND: u32 = 7;

/// A fall by this factor, from early in the instant to its end, is no chance either.
const FACTOR_OF_A_TREND: f64 = 1000.0;

/// The absorbed tas of some early steps of an instant, and of the last ones before the limit. A step
/// without any counts as 0.
#[derive(Clone, Default)]
pub(super) struct TaTrend {
    instant: f64,
    largest_early: f64,
    largest_late: f64,
    latest: Option<f64>,
    /// How many late tas in a row were less than the one before.
    falls: u32,
}

impl TaTrend {
    pub(super) fn add_early(&mut self, instant: f64, ta: f64) {
        self.largest_early = self.largest_early_at(instant).max(ta);
        self.instant = instant;
    }

    pub(super) fn begin_late(&mut self, instant: f64) {
        *self = Self { instant, largest_early: self.largest_early_at(instant), ..Self::default() };
    }

    pub(super) fn add_late(&mut self, ta: f64) {
        if ta > 0.0 {
            let has_fallen = self.latest.replace(ta).is_some_and(|before| ta < before);
            self.falls = if has_fallen { self.falls + 1 } else { 0 };
            self.largest_late = self.largest_late.max(ta);
        }
    }

    pub(super) fn is_shrinking(&self) -> bool {
        // Rounding can hold a shrinking ta at one of the least numbers that there are.
        self.largest_late.is_subnormal()
            || self.falls >= FALLS_OF_A_TREND
            || self.largest_late * FACTOR_OF_A_TREND < self.largest_early
    }

    fn largest_early_at(&self, instant: f64) -> f64 {
        if self.instant == instant { self.largest_early } else { 0.0 }
    }
}

/// Whether `ta` is positive, and yet does not move a clock that reads `now`.
pub(super) fn is_absorbed<T: Time>(ta: T, now: T) -> bool {
    ta > T::ZERO && now.deadline_after(ta) == Some(now)
}

/// The largest absorbed ta among the imminent models, or 0.
pub(super) fn largest_absorbed_ta<M: Model>(
    model: &M,
    root: &SinglePart<M>,
    name: &'static str,
) -> Result<f64> {
    let mut visitor = LargestAbsorbedTa { scope: Scope::Imminent(root.next()), largest: 0.0 };
    root.visit_root(model, name, &mut visitor)?;
    Ok(visitor.largest)
}

struct LargestAbsorbedTa<T> {
    scope: Scope<T>,
    largest: f64,
}

impl<T: Time> StateVisitor<T> for LargestAbsorbedTa<T> {
    fn scope(&self) -> Scope<T> {
        self.scope
    }

    fn set_scope(&mut self, scope: Scope<T>) {
        self.scope = scope;
    }

    fn atomic(&mut self, model: &dyn AtomicState<T>, _: T, now: T) -> Result<()> {
        let ta = model.time_advance();
        if is_absorbed(ta, now) {
            self.largest = self.largest.max(ta.to_f64());
        }
        Ok(())
    }
}
