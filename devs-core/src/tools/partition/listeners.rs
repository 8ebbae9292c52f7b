//! The tracer and the observer, which hear of a step once no worker can have an earlier one.

use std::boxed::Box;
use std::collections::BTreeMap;
use std::vec::Vec;

use super::failure::{Failure, StepId, Turn, attempt};
use super::layout::Names;
use super::record::Step;
use super::replay::Replay;
use crate::base::{Arithmetic, Result};
use crate::event::Bags;
use crate::kernel::traits::Model;
use crate::ports::Ports;
use crate::run::partition::Partitionable;

pub(super) type OutputObserver<'a, M> =
    Box<dyn FnMut(<M as Model>::Time, &<M as Model>::Outputs) + 'a>;

/// Only those of the first worker are given any steps.
pub(super) struct Listeners<'a, M: Partitionable> {
    pub replay: Option<Replay<'a, M::Time>>,
    pub observer: Option<OutputObserver<'a, M>>,
    /// The inputs of the step that is told next.
    pub injected: M::Inputs,
    pending: BTreeMap<StepId, Vec<Step>>,
    failure: Option<Failure>,
}

impl<M: Partitionable> Listeners<'_, M> {
    pub(super) fn new() -> Self {
        Self {
            replay: None,
            observer: None,
            injected: Default::default(),
            pending: BTreeMap::new(),
            failure: None,
        }
    }

    pub(super) fn take(&mut self, steps: Vec<Step>) {
        steps.into_iter().for_each(|step| self.pending.entry(step.id).or_default().push(step));
    }

    /// The key of the time at which one of them has failed.
    pub(super) fn failed_at(&self) -> Option<i64> {
        self.failure.as_ref().map(|failure| failure.step.0)
    }

    pub(super) fn tell_before(&mut self, end: StepId, names: &Names) {
        while let Some((&id, _)) = self.pending.first_key_value().filter(|(id, _)| **id < end) {
            self.tell(id, Turn::LAST, names);
        }
    }

    /// Ends a call, in which `failure` may have been the first of the workers'. Returns the first of all.
    pub(super) fn finish(
        &mut self,
        failure: Option<Failure>,
        now: M::Time,
        names: &Names,
    ) -> Option<Failure> {
        let end = failure.as_ref().map_or((i64::MAX, 0), |failure| failure.step);
        self.tell_before(end, names);
        if let Some(failure) = &failure {
            self.tell(end, failure.turn, names);
        }
        self.pending.clear();
        let failure = self.failure.take().or(failure);
        // Also after a fault, since the trace up to it is what explains it.
        let now = failure.as_ref().map_or(now, |failure| Arithmetic::from_key(failure.step.0));
        let flushed = self.replay.as_mut().map_or(Ok(()), |replay| attempt(|| replay.flush(now)));
        failure.or(flushed.err().map(|error| Failure::at(now, error, names)))
    }

    fn tell(&mut self, id: StepId, last: Turn, names: &Names) {
        let Some(steps) = self.pending.remove(&id).filter(|_| self.failure.is_none()) else {
            return;
        };
        if let Err(error) = attempt(|| self.tell_step(steps, last, names)) {
            self.failure = Some(Failure::new(error, id, Turn::default(), names));
        }
    }

    fn tell_step(&mut self, mut steps: Vec<Step>, last: Turn, names: &Names) -> Result<()> {
        let now = Arithmetic::from_key(steps[0].id.0);
        let mut outputs = Vec::from_iter(steps.iter_mut().flat_map(|step| step.outputs.drain(..)));
        outputs.sort_by_key(|(sender, ..)| *sender);
        let mut y = M::Outputs::default();
        let mut ports = M::__output_ports(&mut y);
        outputs.iter().try_for_each(|(_, port, message)| ports[*port].send_copy(message))?;

        let x = core::mem::take(&mut self.injected);
        if let Some(replay) = &mut self.replay {
            replay.step(steps, (Bags::new(&x), Bags::new(&y)), last, names)?;
        }
        if let Some(observer) =
            self.observer.as_mut().filter(|_| last == Turn::LAST && !y.is_empty())
        {
            observer(now, &y);
        }
        Ok(())
    }
}
