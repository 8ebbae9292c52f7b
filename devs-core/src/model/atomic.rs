//! The functions of an atomic model.

use super::{Clock, Model};
use crate::Time;
use crate::kernel::fold::Fold;

/// The functions of an atomic model. Rules expand to this trait; under
/// [`#[atomic]`](crate::atomic) on a struct, or `#[atomic(manual)]` on an enum, you write it.
///
/// ```
/// use devs_core::prelude::*;
///
/// #[atomic]
/// #[inputs(add: u32)]
/// #[outputs(total: u32)]
/// #[derive(Debug, Default)]
/// struct Meter {
///     sum: u32,
/// }
///
/// impl Atomic for Meter {
///     fn ta(&self) -> f64 {
///         60.0
///     }
///     fn output(&self, y: &mut Self::Outputs, _: Clock) {
///         y.total.send(self.sum);
///     }
///     fn internal(&mut self, _: Clock) {
///         self.sum = 0;
///     }
///     fn external(&mut self, x: &mut Self::Inputs, _: Clock) -> Deadline {
///         self.sum += x.add.drain().sum::<u32>();
///         Deadline::Keep
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has ports but no behaviour",
    label = "write `impl Atomic for {Self}`",
    note = "on a struct, and with `manual`, `#[atomic]` leaves ta, λ and δ to you"
)]
pub trait Atomic: Model {
    /// Tells the model the time at which it joins a run, before anything else is asked of it. That is 0,
    /// but for a new member of a pool. By default nothing happens.
    #[inline]
    fn start_at(&mut self, now: Self::Time) {
        let _ = now;
    }

    /// The e of q_init: how long the model has already been in its first state. By default 0.
    #[inline]
    fn initial_elapsed(&self) -> Self::Time {
        Time::ZERO
    }

    /// The time advance: how long the current state lasts without input. By default for ever.
    #[inline]
    fn ta(&self) -> Self::Time {
        Time::INFINITY
    }

    /// λ: what the model sends at its deadline, just before δint or δcon. By default nothing.
    #[inline]
    fn output(&self, y: &mut Self::Outputs, clock: Clock<Self::Time>) {
        let _ = (y, clock);
    }

    /// δint: the transition at the deadline. By default the state stays, and its timer restarts.
    #[inline]
    fn internal(&mut self, clock: Clock<Self::Time>) {
        let _ = clock;
    }

    /// δext: the transition on a bag of inputs, of which whatever is left afterwards is dropped.
    /// By default [`Deadline::Ignore`].
    #[inline]
    fn external(&mut self, x: &mut Self::Inputs, clock: Clock<Self::Time>) -> Deadline<Self::Time> {
        let _ = (x, clock);
        Deadline::Ignore
    }

    /// δcon: the transition on a bag that arrives at the deadline, under Parallel DEVS. By default
    /// δint, then δext with e = 0.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn confluent(
        &mut self,
        x: &mut Self::Inputs,
        clock: Clock<Self::Time>,
    ) -> Deadline<Self::Time> {
        self.internal(clock);
        let mut fold = Fold::new(clock);
        fold.restart();
        match self.external(x, fold.clock(self)) {
            Deadline::Keep => fold.keep(),
            Deadline::Ignore => {}
            moved => return moved,
        }
        fold.deadline()
    }

    /// Discards what the model's [statistics](crate::Statistic) have gathered, when
    /// [`Simulator::discard_warm_up`](crate::Simulator::discard_warm_up) asks. By default nothing.
    fn discard_warm_up(&mut self, now: Self::Time) {
        let _ = now;
    }
}

/// What δext or δcon does to the model's timer.
///
/// From δcon, whose deadline has just passed, `Keep` and `Ignore` mean `Restart`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Deadline<T = f64> {
    /// The next event is `ta` from now.
    Restart,
    /// The deadline stays exactly, and the elapsed time starts again from 0.
    Keep,
    /// Nothing changes, not even the elapsed time.
    Ignore,
    /// The next event is at this time. It is absolute because, in floating point,
    /// `now + (deadline - now)` need not be `deadline`.
    At(T),
    /// Carries a `ta` that was asked for in the middle of a bag, and is invalid, to the kernel.
    #[doc(hidden)]
    __InvalidTa(T),
}
