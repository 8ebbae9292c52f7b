//! What a pass carries along: the formalism, and the tracer if there is one.

use core::marker::PhantomData;

use crate::base::info::ModelInfo;
use crate::base::{AnyTime, Cause, Error, Formalism, Path, Result, Segment};
use crate::event::{Event, EventKind, Tracer};

pub trait Context {
    /// A context of this formalism that has no tracer.
    type Silent: Context + Default;

    const CLASSIC: bool;
    /// Whether to call the methods at all.
    const TRACED: bool;

    #[inline]
    fn enter(&mut self, _: Segment) {}

    #[inline]
    fn leave(&mut self) {}

    #[inline]
    fn emit(&mut self, _: &'static ModelInfo, _: EventKind<'_>) -> Result<()> {
        Ok(())
    }
}

/// The context of a run without a tracer. It has no size, so passing it costs nothing.
#[derive(Debug)]
pub struct Silent<F>(PhantomData<F>);

impl<F> Default for Silent<F> {
    #[inline]
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<F: Formalism> Context for Silent<F> {
    type Silent = Silent<F>;

    const CLASSIC: bool = F::CLASSIC;
    const TRACED: bool = false;
}

/// The context of a traced run. The tracer's type is erased, so that a model is compiled once for
/// all tracers.
#[expect(missing_debug_implementations, reason = "a tracer need not have `Debug`")]
pub struct Traced<'a, F> {
    tracer: &'a mut dyn Tracer,
    path: &'a mut Path,
    time: AnyTime,
    formalism: PhantomData<F>,
}

impl<'a, F> Traced<'a, F> {
    pub fn new(tracer: &'a mut dyn Tracer, path: &'a mut Path, time: AnyTime) -> Self {
        Self { tracer, path, time, formalism: PhantomData }
    }
}

impl<F: Formalism> Context for Traced<'_, F> {
    type Silent = Silent<F>;

    const CLASSIC: bool = F::CLASSIC;
    const TRACED: bool = true;

    fn enter(&mut self, segment: Segment) {
        self.path.push(segment);
    }

    fn leave(&mut self) {
        self.path.pop();
    }

    fn emit(&mut self, model: &'static ModelInfo, kind: EventKind<'_>) -> Result<()> {
        let event = Event { time: self.time, path: self.path, model, kind };
        self.tracer.event(&event).map_err(|failure| Error::new(Cause::Trace(failure)))
    }
}
