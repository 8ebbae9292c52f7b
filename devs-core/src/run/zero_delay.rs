//! The guard against endless zero-delay loops.

use core::mem;

use super::ta_trend::{TaTrend, is_absorbed, largest_absorbed_ta};
use crate::base::info::ModelInfo;
use crate::base::{
    AnyTime, Cause, Error, Formalism, Participants, Path, Result, Segment, Stall, Time,
};
use crate::kernel::components::part::Schedule;
use crate::kernel::components::single::SinglePart;
use crate::kernel::traits::{AtomicCount, AtomicState, Model, Scope, StateVisitor};

const STEPS_FOR_ANY_MODEL: u64 = 100_000;
const STEPS_FOR_EACH_ATOMIC: u64 = 100;

/// For this many steps before the limit, the guard notes which models act. Models that merely
/// acted earlier in the same instant, or that `select` keeps waiting, are thus not blamed.
const WATCHED_STEPS: u64 = 16;

/// A ta that halves at each step is 0 long before the limit. So once in a run, the guard also looks at
/// the tas from this step of an instant on.
const FIRST_EARLY_LOOK: u64 = 64;

/// Each look costs a pass over the model.
const MOST_ATOMICS_FOR_EARLY_LOOKS: u64 = 1000;

fn default_limit(atomics: u64) -> u64 {
    STEPS_FOR_ANY_MODEL + STEPS_FOR_EACH_ATOMIC * atomics
}

/// Counts the steps within one instant.
#[derive(Clone)]
pub(crate) struct ZeroDelayGuard<T> {
    limit: u64,
    /// Whether the limit goes by the number of atomic models, which pools can raise.
    is_default: bool,
    /// The instant at which they were last counted. Once is enough, or a loop that inserts members
    /// would never end.
    counted: Option<T>,
    /// The instant that `steps` belong to. A step that moves the clock thus need not touch the guard.
    instant: T,
    steps: u64,
    /// From this many steps on, each is watched first.
    unwatched_steps: u64,
    /// Whether the coming step has been watched.
    watched: bool,
    early_looks_left: u64,
    trend: TaTrend,
    suspects: Suspects,
}

#[derive(Clone, Default)]
struct Suspects {
    /// The one that the error is about.
    chief: Option<Path>,
    all: Participants,
    absorbed_ta: Option<AnyTime>,
}

impl<T: Time> ZeroDelayGuard<T> {
    pub(crate) fn for_atomics(atomics: u64) -> Self {
        let mut guard = Self {
            limit: default_limit(atomics),
            is_default: true,
            counted: None,
            instant: T::ZERO,
            steps: 0,
            unwatched_steps: 0,
            watched: false,
            early_looks_left: if atomics <= MOST_ATOMICS_FOR_EARLY_LOOKS {
                WATCHED_STEPS
            } else {
                0
            },
            trend: TaTrend::default(),
            suspects: Suspects::default(),
        };
        guard.plan_next_watch();
        guard
    }

    pub(crate) fn set_limit(&mut self, limit: u64) {
        self.limit = limit;
        self.is_default = false;
        self.reset();
        self.plan_next_watch();
    }

    #[cfg(feature = "partition")]
    pub(crate) fn chosen_limit(&self) -> Option<u64> {
        (!self.is_default).then_some(self.limit)
    }

    fn first_watched_step(&self) -> u64 {
        self.limit.saturating_sub(WATCHED_STEPS)
    }

    fn plan_next_watch(&mut self) {
        let early = if self.early_looks_left > 0 { FIRST_EARLY_LOOK } else { u64::MAX };
        self.unwatched_steps = self.first_watched_step().min(early);
    }

    /// Something has come from outside.
    #[inline]
    pub(crate) fn reset(&mut self) {
        self.steps = 0;
    }

    /// Counts a step that is about to leave the clock where it is, unless it has to be watched first.
    #[inline]
    pub(crate) fn allows_a_step(&mut self, now: T) -> bool {
        if self.instant != now {
            (self.instant, self.steps) = (now, 0);
        }
        let allowed = self.steps < self.unwatched_steps || mem::take(&mut self.watched);
        self.steps += u64::from(allowed);
        allowed
    }

    /// Notes who acts in the coming step, and fails if that is one too many.
    #[cold]
    pub(crate) fn watch<M: Model, F: Formalism>(
        &mut self,
        model: &M,
        root: &SinglePart<M>,
        name: &'static str,
    ) -> Result<()> {
        if self.steps < self.first_watched_step() {
            let ta = largest_absorbed_ta(model, root, name)?;
            self.trend.add_early(self.instant.to_f64(), ta);
            self.early_looks_left -= 1;
            self.plan_next_watch();
            self.watched = self.steps >= self.unwatched_steps;
            return Ok(());
        }
        if self.is_default && self.counted.replace(self.instant) != Some(self.instant) {
            let mut count = AtomicCount(0);
            root.visit_root(model, name, &mut count)?;
            self.limit = self.limit.max(default_limit(count.0));
            self.plan_next_watch();
            // The step is asked for again.
            return Ok(());
        }
        if self.steps == self.first_watched_step() {
            self.suspects = Suspects::default();
            self.trend.begin_late(self.instant.to_f64());
        }
        self.trend.add_late(largest_absorbed_ta(model, root, name)?);
        self.watched = true;
        let scope = Scope::of_step::<F>(root.next());
        let mut watch = Watch { scope, path: Path::default(), suspects: &mut self.suspects };
        root.visit_root(model, name, &mut watch)?;
        if self.steps < self.limit {
            return Ok(());
        }
        let Suspects { chief, all: participants, absorbed_ta } = self.suspects.clone();
        let stall = if self.trend.is_shrinking() {
            Stall::Zeno
        } else {
            absorbed_ta.map_or(Stall::ZeroTa, Stall::AbsorbedTa)
        };
        let cause = Cause::ZeroDelayLoop { steps: self.limit, participants, stall };
        Err(Error::new(cause).located(chief.unwrap_or_default()))
    }
}

struct Watch<'a, T> {
    scope: Scope<T>,
    path: Path,
    suspects: &'a mut Suspects,
}

impl<T: Time> StateVisitor<T> for Watch<'_, T> {
    fn scope(&self) -> Scope<T> {
        self.scope
    }

    fn set_scope(&mut self, scope: Scope<T>) {
        self.scope = scope;
    }

    fn enter(&mut self, segment: Segment, _: &'static ModelInfo) -> Result<()> {
        self.path.push(segment);
        Ok(())
    }

    fn atomic(&mut self, model: &dyn AtomicState<T>, _: T, now: T) -> Result<()> {
        let suspects = &mut *self.suspects;
        let ta = model.time_advance();
        if is_absorbed(ta, now) && suspects.absorbed_ta.is_none() {
            suspects.absorbed_ta = Some(ta.into());
            suspects.chief = None;
        }
        suspects.chief.get_or_insert_with(|| self.path.clone());
        suspects.all.add(&self.path);
        Ok(())
    }

    fn leave(&mut self, _: &'static ModelInfo, _: T) -> Result<()> {
        self.path.pop();
        Ok(())
    }
}
