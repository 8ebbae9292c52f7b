//! The guard against endless zero-delay loops.

use core::mem;

use crate::base::info::ModelInfo;
use crate::base::{AnyTime, Cause, Error, Formalism, Participants, Path, Result, Segment, Time};
use crate::kernel::components::part::{Part, Schedule};
use crate::kernel::components::single::SinglePart;
use crate::kernel::traits::{AtomicCount, AtomicState, Model, Scope, StateVisitor};

const STEPS_FOR_ANY_MODEL: u64 = 100_000;
const STEPS_FOR_EACH_ATOMIC: u64 = 100;

/// For this many steps before the limit, the guard notes which models act. Models that merely
/// acted earlier in the same instant, or that `select` keeps waiting, are thus not blamed.
const WATCHED_STEPS: u64 = 16;

fn default_limit(atomics: u64) -> u64 {
    STEPS_FOR_ANY_MODEL + STEPS_FOR_EACH_ATOMIC * atomics
}

/// Counts the steps within one instant.
#[derive(Clone)]
pub(super) struct ZeroDelayGuard<T> {
    limit: u64,
    /// Whether the limit goes by the number of atomic models, which pools can raise.
    is_default: bool,
    /// The instant at which they were last counted. Once is enough, or a loop that inserts members
    /// would never end.
    counted: Option<T>,
    /// The instant that `steps` belong to. A step that moves the clock thus need not touch the guard.
    instant: T,
    steps: u64,
    /// Whether the coming step has been watched.
    watched: bool,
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
    pub(super) fn for_atomics(atomics: u64) -> Self {
        Self { is_default: true, ..Self::with_limit(default_limit(atomics)) }
    }

    pub(super) fn with_limit(limit: u64) -> Self {
        Self {
            limit,
            is_default: false,
            counted: None,
            instant: T::ZERO,
            steps: 0,
            watched: false,
            suspects: Suspects::default(),
        }
    }

    /// Something has come from outside.
    #[inline]
    pub(super) fn reset(&mut self) {
        self.steps = 0;
    }

    /// Counts a step that is about to leave the clock where it is, unless it has to be watched first.
    #[inline]
    pub(super) fn allows_a_step(&mut self, now: T) -> bool {
        if self.instant != now {
            (self.instant, self.steps) = (now, 0);
        }
        let allowed = self.steps + WATCHED_STEPS < self.limit || mem::take(&mut self.watched);
        self.steps += u64::from(allowed);
        allowed
    }

    /// Notes who acts in the coming step, and fails if that is one too many.
    #[cold]
    pub(super) fn watch<M: Model, F: Formalism>(
        &mut self,
        model: &M,
        root: &SinglePart<M>,
        name: &'static str,
    ) -> Result<()> {
        if self.is_default && self.counted.replace(self.instant) != Some(self.instant) {
            let mut count = AtomicCount(0);
            root.visit_states(model, name, None, &mut count)?;
            self.limit = self.limit.max(default_limit(count.0));
            // The step is asked for again.
            return Ok(());
        }
        if self.steps == self.limit.saturating_sub(WATCHED_STEPS) {
            self.suspects = Suspects::default();
        }
        self.watched = true;
        let scope = Scope::of_step::<F>(root.next());
        let mut watch = Watch { scope, path: Path::default(), suspects: &mut self.suspects };
        root.visit_states(model, name, None, &mut watch)?;
        if self.steps < self.limit {
            return Ok(());
        }
        let Suspects { chief, all: participants, absorbed_ta } = self.suspects.clone();
        let cause = Cause::ZeroDelayLoop { steps: self.limit, participants, absorbed_ta };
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

    fn atomic(&mut self, model: &impl AtomicState<T>, _: T, now: T) -> Result<()> {
        let suspects = &mut *self.suspects;
        let ta = model.time_advance();
        let absorbed = ta > T::ZERO && now.deadline_after(ta) == Some(now);
        if absorbed && suspects.absorbed_ta.is_none() {
            (suspects.absorbed_ta, suspects.chief) = (Some(ta.into()), None);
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
