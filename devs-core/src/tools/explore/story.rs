//! A run in words: its times, its decisions, and the states that they lead to.

use std::cell::RefCell;
use std::string::{String, ToString};
use std::vec::Vec;
use std::{format, vec};

use super::error::ExploreError;
use super::panics::caught;
use super::replay::Replay;
use super::run::{Cause, Step};
use crate::base::{Formalism, TraceError};
use crate::event::{Event, EventKind, Tracer, TransitionKind};
use crate::kernel::traits::Model;
use crate::run::Simulator;
use crate::run::script::take_notes;

/// The lines that tell these steps. The last of them may end in a fault.
pub(super) fn tell<M: Model, F: Formalism>(
    model: M,
    formalism: F,
    steps: &[Step<M::Time>],
    loop_start: Option<usize>,
    mut replay: Replay<'_, M::Inputs>,
) -> Result<Vec<String>, ExploreError> {
    let lines = RefCell::new(vec!["At the start".to_string()]);
    let mut sim = Simulator::new(model, formalism)?.trace(Teller(&lines));
    for (index, step) in steps.iter().enumerate() {
        let number = index + 1;
        let time = step.time;
        if loop_start == Some(index) {
            lines.borrow_mut().push("The loop begins".to_string());
        }
        let goes_on_waiting = steps.get(number).is_some_and(|next| next.cause == Cause::Wait)
            && loop_start != Some(number);
        lines.borrow_mut().extend(match &step.cause {
            Cause::Event => Some(format!("Step {number}, at time {time}")),
            Cause::Input(name) => {
                Some(format!("Step {number}, at time {time}: the input \"{name}\""))
            }
            Cause::Wait => (!goes_on_waiting)
                .then(|| format!("Step {number}: the clock has moved on to {time}")),
        });
        let is_taken = matches!(caught(|| replay.take(index, step, &mut sim)), Ok(Ok(())));
        if !is_taken && number < steps.len() {
            return Err(ExploreError::unrepeatable());
        }
    }
    drop(sim);
    Ok(lines.into_inner())
}

struct Teller<'a>(&'a RefCell<Vec<String>>);

impl Tracer for Teller<'_> {
    fn event(&mut self, &Event { path, model, kind, .. }: &Event<'_>) -> Result<(), TraceError> {
        let mut lines = self.0.borrow_mut();
        let mut say = |what: String| lines.push(format!("    {path} {what}"));
        let notes = take_notes();
        if let EventKind::Conflict { imminent, selected } = kind {
            say(format!("lets {selected} go first, of {imminent:?}"));
            return Ok(());
        }
        notes.into_iter().for_each(&mut say);
        if let EventKind::Transition { kind: TransitionKind::Confluent, .. } = kind {
            say("has an input at its deadline, and takes δcon".to_string());
        }
        match kind {
            EventKind::Output { bags } if model.parts().is_empty() && !bags.is_empty() => {
                say(format!("sends {bags:?}"))
            }
            EventKind::Initial { state, next, .. } | EventKind::Transition { state, next, .. } => {
                let until = if next.to_f64().is_finite() {
                    format!(", until {next}")
                } else {
                    String::new()
                };
                say(format!("is {state:?}{until}"));
            }
            EventKind::Removed {} => say("is removed".to_string()),
            _ => {}
        }
        Ok(())
    }
}
