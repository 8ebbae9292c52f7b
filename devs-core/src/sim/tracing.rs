//! The simulator's side of tracing.

use crate::error::Result;
use crate::info::ModelInfo;
use crate::kernel::Context;
use crate::kernel::context::{Silent, Traced};
use crate::kernel::survey::Survey;
use crate::trace::{EventKind, State, TraceError, Tracer};
use crate::{AnyTime, Atomic, Formalism, Path, Segment, Time};

/// A [`Tracer`], or [`Untraced`]. The trait is sealed.
pub trait Tracing: Contexts {}

impl<T: Contexts> Tracing for T {}

/// Stands for the tracer of a simulator that has none. No tracing code is compiled for it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Untraced;

pub trait Contexts {
    type Context<'a, F: Formalism>: Context
    where
        Self: 'a;

    fn context<'a, F: Formalism>(
        &'a mut self,
        path: &'a mut Path,
        now: AnyTime,
    ) -> Self::Context<'a, F>;

    fn pause(&mut self, now: AnyTime) -> core::result::Result<(), TraceError>;
}

impl Contexts for Untraced {
    type Context<'a, F: Formalism> = Silent<F>;

    #[inline]
    fn context<F: Formalism>(&mut self, _: &mut Path, _: AnyTime) -> Silent<F> {
        Silent::default()
    }

    #[inline]
    fn pause(&mut self, _: AnyTime) -> core::result::Result<(), TraceError> {
        Ok(())
    }
}

impl<T: Tracer> Contexts for T {
    type Context<'a, F: Formalism>
        = Traced<'a, F>
    where
        T: 'a;

    fn context<'a, F: Formalism>(&'a mut self, path: &'a mut Path, now: AnyTime) -> Traced<'a, F> {
        Traced::new(self, path, now)
    }

    fn pause(&mut self, now: AnyTime) -> core::result::Result<(), TraceError> {
        self.flush(now)
    }
}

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
