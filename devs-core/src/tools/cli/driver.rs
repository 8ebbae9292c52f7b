//! How a run moves on: at full speed or in real time, until its limit or a pause.

use super::clock::Clock;
use super::failure::Failure;
use super::keyboard::Keyboard;
use super::pause::Pause;
use crate::base::{Arithmetic, Formalism};
use crate::kernel::traits::Model;
use crate::run::inputs::TimedInputs;
use crate::run::realtime::{Ending, Lateness, Pacer};
use crate::run::{Observer, Simulator, Tracing};

pub(super) struct Driver<'a, M: Model> {
    inputs: TimedInputs<M>,
    pacer: Option<Pacer<Clock<'a, M::Inputs>, M::Time>>,
    /// `None` for a run that nothing can pause, which need not ask at each step.
    pause: Option<&'a Pause>,
}

impl<'a, M: Model> Driver<'a, M> {
    pub(super) fn new(
        inputs: TimedInputs<M>,
        speed: Option<f64>,
        keyboard: Option<Keyboard<M::Inputs>>,
        pause: Option<&'a Pause>,
    ) -> Self {
        let clock = Clock::new(pause, keyboard);
        Self { inputs, pacer: speed.map(|speed| Pacer::new(clock, speed)), pause }
    }

    pub(super) fn lateness(&self) -> Option<Lateness> {
        self.pacer.as_ref().map(Pacer::lateness)
    }

    /// Runs through `limit` or to a pause, and injects each input on the way.
    pub(super) fn run<F: Formalism, O: Observer<M>, Tr: Tracing>(
        &mut self,
        sim: &mut Simulator<M, F, O, Tr>,
        limit: M::Time,
    ) -> Result<Ending, Failure> {
        while let Some(time) = self.inputs.next_through(limit) {
            let ending = match &mut self.pacer {
                Some(pacer) => pacer.run_before(sim, time)?,
                None => self.unpaced(sim, time.just_before())?,
            };
            // A resumed run skips the inputs at its own time, so none may be pending in a pause.
            if ending == Ending::Stopped && sim.now() < time {
                return Ok(ending);
            }
            self.inputs.inject_next(sim)?;
        }
        match &mut self.pacer {
            Some(pacer) => Ok(pacer.run_until(sim, limit)?),
            None => self.unpaced(sim, limit),
        }
    }

    fn unpaced<F: Formalism, O: Observer<M>, Tr: Tracing>(
        &self,
        sim: &mut Simulator<M, F, O, Tr>,
        limit: M::Time,
    ) -> Result<Ending, Failure> {
        let Some(pause) = self.pause else {
            sim.run_until(limit)?;
            return Ok(Ending::Finished);
        };
        sim.run_until_or(limit, |_, _| pause.is_requested())?;
        Ok(if pause.is_requested() { Ending::Stopped } else { Ending::Finished })
    }
}
