//! The end of a job's way.

use std::fmt;
use std::marker::PhantomData;

use devs_macros::atomic;

use super::job::Timestamped;
use crate::base::Time;
use crate::modelling::stats::{Quantiles, Tally};
use crate::ports::Message;

/// Takes the jobs that come on `job`, and measures how long each was in the system.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sink<J, T = f64> {
    times: Tally,
    quantiles: Quantiles,
    state: Sinking,
    #[cfg_attr(feature = "serde", serde(skip))]
    types: PhantomData<fn(J, T)>,
}

#[atomic(impl<J: Message + Timestamped, T: Time> Sink<J, T>, crate = crate)]
#[time(T)]
#[inputs(job: J)]
#[statistics(times, quantiles)]
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Sinking {
    #[initial]
    #[external(job(job) => { self.record(clock.now().to_f64() - job.created()); continue })]
    Measuring,
}

impl<J, T> Sink<J, T> {
    /// A sink that has taken nothing.
    pub fn new() -> Self {
        Self {
            times: Tally::new(),
            quantiles: Quantiles::new(),
            state: Sinking::Measuring,
            types: PhantomData,
        }
    }

    /// The jobs' times in the system. Its count is that of the jobs.
    pub fn times(&self) -> &Tally {
        &self.times
    }

    /// The quantiles of the jobs' times in the system.
    pub fn quantiles(&self) -> &Quantiles {
        &self.quantiles
    }

    fn record(&mut self, time: f64) {
        self.times.record(time);
        self.quantiles.record(time);
    }
}

impl<J, T> Default for Sink<J, T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<J, T> fmt::Debug for Sink<J, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sink").field("jobs", &self.times.count()).finish()
    }
}
