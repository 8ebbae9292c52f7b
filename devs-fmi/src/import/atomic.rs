//! The functions of the atomic model. Outputs that have been read wait for λ, with a ta of 0.

use std::fmt::Display;

use devs_core::{Atomic, Clock, Deadline};

use super::binding::Binding;
use super::fmu::Fmu;
use super::run::{Run, Setup};
use crate::error::{FmiError, FmiErrorKind, Result};

impl<B: Binding> Fmu<B> {
    /// Keeps the first failure, after which the FMU is left alone.
    fn attempt(&mut self, act: impl FnOnce(&mut Run, &Setup) -> Result<()>) {
        if self.failure.is_none() {
            self.failure = match &mut self.run {
                Some(run) => act(run, &self.setup).err(),
                None => Some(FmiError::new(
                    FmiErrorKind::Call,
                    "the FMU was replaced by one that has not started",
                )),
            };
        }
    }
}

impl<B: Binding> Atomic for Fmu<B> {
    fn start_at(&mut self, now: f64) {
        self.run = None;
        match Run::start(&self.setup, now) {
            Ok(run) => (self.run, self.failure) = (Some(run), None),
            Err(failure) => self.failure = Some(failure),
        }
    }

    /// If this ends a rounding error early, δint finds nothing due, and the next ends exactly.
    fn ta(&self) -> f64 {
        self.run.as_ref().map_or(f64::INFINITY, |run| {
            Clock::new(run.progress.now, 0.0, 0.0).until(run.deadline(&self.setup))
        })
    }

    fn output(&self, y: &mut B::Outputs, _: Clock) {
        let outputs = self.run.iter().flat_map(|run| &run.progress.outputs);
        B::__send(
            &mut outputs.map(|output| output.value.as_ref().filter(|_| output.is_unsent).cloned()),
            y,
        );
    }

    fn internal(&mut self, clock: Clock) {
        self.attempt(|run, setup| {
            run.progress.outputs.iter_mut().for_each(|output| output.is_unsent = false);
            run.advance(setup, clock.now())
        });
    }

    fn external(&mut self, x: &mut B::Inputs, clock: Clock) -> Deadline {
        self.attempt(|run, setup| run.receive(setup, clock.now(), B::__receive(x)));
        Deadline::Restart
    }

    fn failure(model: &Self) -> Option<impl Display> {
        model.failure.as_ref()
    }
}
