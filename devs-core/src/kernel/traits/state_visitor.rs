//! Read-only walks over a model and its timestamps, between steps.

use super::context::Context;
use crate::base::info::ModelInfo;
use crate::base::{ClockUse, Formalism, Result, Segment, Time};
use crate::event::{EventKind, State, View};

/// Which components a visitor enters.
#[derive(Clone, Copy, Debug)]
pub enum Scope<T> {
    All,
    /// Those that a Parallel step at this time would collect.
    Imminent(T),
    /// Those that a Classic step at this time would collect.
    Selected(T),
}

impl<T> Scope<T> {
    /// Those that a step under `F` would collect.
    pub fn of_step<F: Formalism>(now: T) -> Self {
        if F::CLASSIC { Self::Selected(now) } else { Self::Imminent(now) }
    }
}

/// What a visitor can ask of an atomic model.
pub trait AtomicState<T> {
    fn table(&self) -> &'static ModelInfo;

    fn traced_state(&self) -> State<'_>;

    fn time_advance(&self) -> T;

    fn clock_use(&self) -> ClockUse;

    fn check_edit(&self) -> Result<()>;
}

/// Is shown each model in its scope: a coupled one before and after its components.
pub trait StateVisitor<T> {
    /// Whether it looks inside flattened models even if its scope is `All`.
    #[inline]
    fn enters_flattened(&self) -> bool {
        false
    }

    #[inline]
    fn scope(&self) -> Scope<T> {
        Scope::All
    }

    /// Only a visitor whose scope is not `All` is given another.
    fn set_scope(&mut self, _: Scope<T>) {}

    #[inline]
    fn enter(&mut self, _: Segment, _: &'static ModelInfo) -> Result<()> {
        Ok(())
    }

    #[inline]
    fn atomic(&mut self, _model: &dyn AtomicState<T>, _last: T, _next: T) -> Result<()> {
        Ok(())
    }

    /// The coupled model that it has just entered.
    #[inline]
    fn coupled(&mut self, _: &dyn View) -> Result<()> {
        Ok(())
    }

    /// The flattened model that it is about to look inside has a clock of its own. These are the times of
    /// its last transition, by the clock outside and by that one.
    #[inline]
    fn own_clock(&mut self, _outside: T, _inside: T) {}

    #[inline]
    fn leave(&mut self, _: &'static ModelInfo, _next: T) -> Result<()> {
        Ok(())
    }
}

/// Looks at nothing: the walk itself compares the model's shape with that of its nodes.
pub(crate) struct ShapeCheck;

impl<T> StateVisitor<T> for ShapeCheck {
    fn atomic(&mut self, model: &dyn AtomicState<T>, _: T, _: T) -> Result<()> {
        model.check_edit()
    }
}

/// Introduces every model to a new tracer.
pub(crate) struct Introduce<'a, K>(pub &'a mut K);

impl<T: Time, K: Context> StateVisitor<T> for Introduce<'_, K> {
    fn enter(&mut self, segment: Segment, info: &'static ModelInfo) -> Result<()> {
        self.0.enter(segment);
        self.0.emit(info, EventKind::Start {})
    }

    fn coupled(&mut self, model: &dyn View) -> Result<()> {
        self.0.show(model)
    }

    fn atomic(&mut self, model: &dyn AtomicState<T>, last: T, next: T) -> Result<()> {
        let state = model.traced_state();
        let last = last.into();
        let next = next.into();
        self.0.emit(model.table(), EventKind::Initial { state, last, next })
    }

    fn leave(&mut self, info: &'static ModelInfo, next: T) -> Result<()> {
        self.0.emit(info, EventKind::Done { next: next.into() })?;
        self.0.leave();
        Ok(())
    }
}

/// Counts the atomic models, those inside flattened ones too.
pub(crate) struct AtomicCount(pub u64);

impl<T> StateVisitor<T> for AtomicCount {
    fn enters_flattened(&self) -> bool {
        true
    }

    fn atomic(&mut self, _: &dyn AtomicState<T>, _: T, _: T) -> Result<()> {
        self.0 += 1;
        Ok(())
    }
}

/// Gathers the last transition and the next event of each atomic model, in the order in which
/// [`Initialization::resume`](super::Initialization::resume) gives them back.
#[cfg(feature = "alloc")]
pub(crate) struct GatherTimestamps<T>(pub alloc::vec::Vec<[T; 2]>);

#[cfg(feature = "alloc")]
impl<T> StateVisitor<T> for GatherTimestamps<T> {
    fn atomic(&mut self, _: &dyn AtomicState<T>, last: T, next: T) -> Result<()> {
        self.0.push([last, next]);
        Ok(())
    }
}
