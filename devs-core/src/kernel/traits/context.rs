//! What a pass carries along: the formalism, and the tracer and the steering if there are any.

use core::marker::PhantomData;

use super::steering::Steering;
use crate::base::info::ModelInfo;
use crate::base::{AnyTime, Cause, Error, Formalism, Path, Result, Segment};
use crate::event::{Event, EventKind, Note, Tracer, View};

pub trait Context {
    /// A context of this formalism that has no tracer.
    type Silent: Context + Default;

    /// The context inside a flattened model, where `F` holds and nothing is traced.
    type Inner<'a, F: Formalism>: Context
    where
        Self: 'a;

    const CLASSIC: bool;
    /// Whether there can be a steering. Such a step stays on one thread.
    const STEERABLE: bool;
    /// Whether to call `enter`, `leave` and `emit` at all.
    const TRACED: bool;

    fn inner<F: Formalism>(&mut self) -> Self::Inner<'_, F>;

    #[inline]
    fn steering(&mut self) -> Option<&mut (dyn Steering + 'static)> {
        None
    }

    #[inline]
    fn enter(&mut self, _: Segment) {}

    #[inline]
    fn leave(&mut self) {}

    #[inline]
    fn emit(&mut self, _: &'static ModelInfo, _: EventKind<'_>) -> Result<()> {
        Ok(())
    }

    /// Shows the coupled model that has been entered.
    #[inline]
    fn show(&mut self, _: &dyn View) -> Result<()> {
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
    type Inner<'a, G: Formalism> = Silent<G>;

    const CLASSIC: bool = F::CLASSIC;
    const STEERABLE: bool = false;
    const TRACED: bool = false;

    #[inline]
    fn inner<G: Formalism>(&mut self) -> Silent<G> {
        Silent::default()
    }
}

/// The context of a run that can be steered, and has no tracer.
#[expect(missing_debug_implementations, reason = "a steering need not have `Debug`")]
pub struct Steered<'a, F> {
    steering: Option<&'a mut (dyn Steering + 'static)>,
    formalism: PhantomData<F>,
}

impl<'a, F> Steered<'a, F> {
    #[inline]
    pub fn new(steering: Option<&'a mut (dyn Steering + 'static)>) -> Self {
        Self { steering, formalism: PhantomData }
    }
}

impl<F: Formalism> Context for Steered<'_, F> {
    type Silent = Silent<F>;
    type Inner<'a, G: Formalism>
        = Steered<'a, G>
    where
        Self: 'a;

    const CLASSIC: bool = F::CLASSIC;
    const STEERABLE: bool = true;
    const TRACED: bool = false;

    #[inline]
    fn inner<G: Formalism>(&mut self) -> Steered<'_, G> {
        Steered::new(self.steering())
    }

    #[inline]
    fn steering(&mut self) -> Option<&mut (dyn Steering + 'static)> {
        self.steering.as_deref_mut()
    }
}

/// The context of a traced run. The tracer's type is erased, so that a model is compiled once for
/// all tracers.
#[expect(missing_debug_implementations, reason = "a tracer need not have `Debug`")]
pub struct Traced<'a, F> {
    tracer: &'a mut dyn Tracer,
    path: &'a mut Path,
    time: AnyTime,
    steering: Option<&'a mut (dyn Steering + 'static)>,
    formalism: PhantomData<F>,
}

impl<'a, F> Traced<'a, F> {
    pub fn new(tracer: &'a mut dyn Tracer, path: &'a mut Path, time: AnyTime) -> Self {
        Self { tracer, path, time, steering: None, formalism: PhantomData }
    }

    #[must_use]
    pub fn steered(self, steering: &'a mut (dyn Steering + 'static)) -> Self {
        Self { steering: Some(steering), ..self }
    }
}

impl<F: Formalism> Context for Traced<'_, F> {
    type Silent = Silent<F>;
    type Inner<'a, G: Formalism>
        = Steered<'a, G>
    where
        Self: 'a;

    const CLASSIC: bool = F::CLASSIC;
    const STEERABLE: bool = true;
    const TRACED: bool = true;

    fn inner<G: Formalism>(&mut self) -> Steered<'_, G> {
        Steered::new(self.steering())
    }

    fn steering(&mut self) -> Option<&mut (dyn Steering + 'static)> {
        self.steering.as_deref_mut()
    }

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

    fn show(&mut self, view: &dyn View) -> Result<()> {
        let note = Note::Coupled { time: self.time, path: self.path, view, is_early: false };
        self.tracer.__note(note).map_err(|failure| Error::new(Cause::Trace(failure)))
    }
}
