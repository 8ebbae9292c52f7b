//! Read-only walks over a model and its timestamps, between steps.

use super::Context;
use crate::error::Result;
use crate::info::ModelInfo;
use crate::trace::{EventKind, State};
use crate::{Atomic, Formalism, Segment, Time};

/// Which components a survey enters.
#[derive(Clone, Copy)]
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

pub trait Survey<T> {
    /// Whether it looks inside flattened models even if its scope is `All`.
    const ENTERS_FLATTENED: bool = false;

    #[inline]
    fn scope(&self) -> Scope<T> {
        Scope::All
    }

    /// Only a survey whose scope is not `All` is given another.
    fn set_scope(&mut self, _: Scope<T>) {}

    #[inline]
    fn enter(&mut self, _: Segment, _: &'static ModelInfo) -> Result<()> {
        Ok(())
    }

    #[inline]
    fn atomic<A: Atomic<Time = T>>(&mut self, _model: &A, _last: T, _next: T) -> Result<()> {
        Ok(())
    }

    #[inline]
    fn leave(&mut self, _: &'static ModelInfo, _next: T) -> Result<()> {
        Ok(())
    }
}

/// Looks at nothing: the walk itself compares the model's shape with that of its nodes.
pub struct Shape;

impl<T> Survey<T> for Shape {}

/// Introduces every model to a new tracer.
pub struct Introduce<'a, K>(pub &'a mut K);

impl<T: Time, K: Context> Survey<T> for Introduce<'_, K> {
    fn enter(&mut self, segment: Segment, info: &'static ModelInfo) -> Result<()> {
        self.0.enter(segment);
        self.0.emit(info, EventKind::Start {})
    }

    fn atomic<A: Atomic<Time = T>>(&mut self, model: &A, last: T, next: T) -> Result<()> {
        let (state, last, next) = (State::of(model), last.into(), next.into());
        self.0.emit(A::info(), EventKind::Initial { state, last, next })
    }

    fn leave(&mut self, info: &'static ModelInfo, next: T) -> Result<()> {
        self.0.emit(info, EventKind::Done { next: next.into() })?;
        self.0.leave();
        Ok(())
    }
}

/// Counts the atomic models, those inside flattened ones too.
pub struct Census(pub u64);

impl<T> Survey<T> for Census {
    const ENTERS_FLATTENED: bool = true;

    fn atomic<A: Atomic<Time = T>>(&mut self, _: &A, _: T, _: T) -> Result<()> {
        self.0 += 1;
        Ok(())
    }
}
