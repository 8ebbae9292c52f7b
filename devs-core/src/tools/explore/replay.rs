//! A run of a search, in the ordinary simulator.

use std::vec::Vec;

use super::error::ExploreError;
use super::inputs::Input;
use super::run::{Cause, Step};
use crate::base::{Formalism, Time};
use crate::kernel::traits::Model;
use crate::run::script::{Script, Scripted};
use crate::run::{Observer, Simulator, Tracing};

/// What the steps of a run refer to.
pub(super) struct Replay<'a, X> {
    pub inputs: &'a [Input<'a, X>],
    pub orders: Scripted,
    /// Whether a tracer is to be told what the decisions mean.
    pub takes_notes: bool,
}

impl<X> Replay<'_, X> {
    /// Takes `step`, which has this index.
    pub(super) fn take<M: Model<Inputs = X>, F: Formalism>(
        &mut self,
        index: usize,
        step: &Step<M::Time>,
        sim: &mut Simulator<M, F, impl Observer<M>, impl Tracing>,
    ) -> Result<(), ExploreError> {
        let next = sim.next_time();
        let is_in_time = sim.now() <= step.time && step.time <= next && step.time < Time::INFINITY;
        if !is_in_time || step.cause == Cause::Event && step.time != next {
            let reason = format_args!(
                "the clock reads {}, and the model's next event is at {next}",
                sim.now()
            );
            return Err(impossible(index, step, reason));
        }
        let send = match &step.cause {
            Cause::Wait => return Ok(sim.run_before(step.time)?),
            Cause::Event => None,
            Cause::Input(name) => {
                let input = self.inputs.iter().find(|input| input.name == *name);
                let input = input.ok_or_else(|| {
                    impossible(index, step, format_args!("there is no input \"{name}\""))
                })?;
                sim.run_before(step.time)?;
                Some(&input.send)
            }
        };
        let mut script = Script::closed(&step.decisions);
        script.notes = self.takes_notes.then(Vec::new);
        script.follow(|| sim.steered_step(send, &mut self.orders))?;
        if script.was_followed() { Ok(()) } else { Err(other_decisions(index, step)) }
    }
}

pub(super) fn other_decisions(index: usize, step: &Step<impl Time>) -> ExploreError {
    impossible(index, step, "the model has other ties or choices in it")
}

pub(super) fn impossible(
    index: usize,
    step: &Step<impl Time>,
    reason: impl std::fmt::Display,
) -> ExploreError {
    let number = index + 1;
    ExploreError::new(format_args!(
        "this model cannot take step {number} of the run, at time {}: {reason}",
        step.time
    ))
}
