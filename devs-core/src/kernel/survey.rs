//! Read-only walks over a model and its timestamps, between steps.

use crate::error::Result;
use crate::info::ModelInfo;
use crate::{Atomic, Formalism, Segment};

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
