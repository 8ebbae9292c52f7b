//! The simulator's side of tracing.

use crate::base::{AnyTime, Formalism, Path, TraceError};
use crate::event::{Note, Tracer};
use crate::kernel::traits::{Context, Silent, Steered, Steering, Traced};

/// A [`Tracer`], or [`Untraced`], or either in a shuffled run. The trait is sealed.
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

    type SteeredContext<'a, F: Formalism>: Context
    where
        Self: 'a;

    fn steered_context<'a, F: Formalism>(
        &'a mut self,
        path: &'a mut Path,
        now: AnyTime,
        steering: &'a mut (dyn Steering + 'static),
    ) -> Self::SteeredContext<'a, F>;

    fn pause(&mut self, now: AnyTime) -> core::result::Result<(), TraceError>;

    fn note(&mut self, _: Note<'_>) -> core::result::Result<(), TraceError> {
        Ok(())
    }
}

impl Contexts for Untraced {
    type Context<'a, F: Formalism> = Silent<F>;

    #[inline]
    fn context<F: Formalism>(&mut self, _: &mut Path, _: AnyTime) -> Silent<F> {
        Silent::default()
    }

    type SteeredContext<'a, F: Formalism> = Steered<'a, F>;

    #[inline]
    fn steered_context<'a, F: Formalism>(
        &'a mut self,
        _: &'a mut Path,
        _: AnyTime,
        steering: &'a mut (dyn Steering + 'static),
    ) -> Steered<'a, F> {
        Steered::new(Some(steering))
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

    type SteeredContext<'a, F: Formalism>
        = Traced<'a, F>
    where
        T: 'a;

    fn steered_context<'a, F: Formalism>(
        &'a mut self,
        path: &'a mut Path,
        now: AnyTime,
        steering: &'a mut (dyn Steering + 'static),
    ) -> Traced<'a, F> {
        Traced::new(self, path, now).steered(steering)
    }

    fn pause(&mut self, now: AnyTime) -> core::result::Result<(), TraceError> {
        self.flush(now)
    }

    fn note(&mut self, note: Note<'_>) -> core::result::Result<(), TraceError> {
        self.__note(note)
    }
}
