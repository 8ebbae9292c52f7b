//! Inputs that are known before a run starts.

use alloc::collections::VecDeque;

use super::{Observer, Simulator, Tracing};
use crate::base::{Error, Formalism, Time};
use crate::kernel::traits::Model;

/// The bags that are to arrive, in the order of their times, which all differ.
#[derive(Debug)]
pub(crate) struct TimedInputs<M: Model>(VecDeque<(M::Time, M::Inputs)>);

impl<M: Model> TimedInputs<M> {
    pub(crate) fn new() -> Self {
        Self(VecDeque::new())
    }

    /// The bag that arrives at `time`.
    #[track_caller]
    pub(crate) fn at(&mut self, time: M::Time) -> &mut M::Inputs {
        assert!(time >= Time::ZERO && time < Time::INFINITY, "no input can arrive at time {time}");
        let place = self.0.partition_point(|(other, _)| *other < time);
        if self.0.get(place).is_none_or(|(other, _)| *other != time) {
            self.0.insert(place, (time, Default::default()));
        }
        &mut self.0[place].1
    }

    /// The time of the next bag, if that is no later than `limit`.
    pub(crate) fn next_through(&self, limit: M::Time) -> Option<M::Time> {
        self.0.front().map(|(time, _)| *time).filter(|time| *time <= limit)
    }

    /// Runs up to the next bag, and injects it.
    pub(crate) fn inject_next<F: Formalism, O: Observer<M>, Tr: Tracing>(
        &mut self,
        sim: &mut Simulator<M, F, O, Tr>,
    ) -> Result<(), Error> {
        let Some((time, bag)) = self.0.pop_front() else { return Ok(()) };
        sim.run_before(time)?;
        sim.inject(|x| *x = bag)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn take_next(&mut self) -> M::Inputs {
        self.0.pop_front().map(|(_, bag)| bag).unwrap_or_default()
    }

    /// Drops the bags up to and at `time`.
    #[cfg(feature = "cli")]
    pub(crate) fn skip_through(&mut self, time: M::Time) {
        self.0.retain(|(other, _)| *other > time);
    }
}
