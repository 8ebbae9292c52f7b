//! The end of a job's way.

use std::fmt;
use std::marker::PhantomData;

use devs_macros::atomic;

use super::job::Timestamped;
use crate::base::{AnyTime, Cause, Error, Explorable, Result, StateVector, Time};
use crate::modelling::stats::{Quantiles, SplitTime, Tally};
use crate::ports::Message;

/// The largest share of a job's time in the system that may be lost to rounding.
const TOLERANCE: f64 = 1e-6;

/// Takes the jobs that come on `job`, and measures how long each was in the system.
///
/// A job's time of creation is an `f64`, which rounds [`Ticks`](crate::Ticks) from 2⁵³ on. If that could
/// change its time in the system by more than a millionth, the run ends with the error
/// [`InexactTime`](crate::ErrorKind::InexactTime).
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sink<J, T = f64> {
    times: Tally,
    quantiles: Quantiles,
    state: Sinking,
    /// A time in the system that could not be measured, and by how much it may be off. It ends the run.
    #[cfg_attr(feature = "serde", serde(skip))]
    inexact: Option<(f64, f64)>,
    #[cfg_attr(feature = "serde", serde(skip))]
    types: PhantomData<fn(J, T)>,
}

#[atomic(impl<J: Message + Timestamped, T: Time> Sink<J, T>, crate = crate, __check = check)]
#[time(T)]
#[inputs(job: J)]
#[quantities(jobs = self.times.count())]
#[statistics(times, quantiles)]
#[independent_of(now, elapsed)]
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Sinking {
    #[initial]
    #[external(job(job) => { self.record(job.created(), clock.now().into()); continue })]
    Measuring,
}

impl<J, T> Sink<J, T> {
    /// A sink that has taken nothing.
    pub fn new() -> Self {
        Self {
            times: Tally::new(),
            quantiles: Quantiles::new(),
            state: Sinking::Measuring,
            inexact: None,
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

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn record(&mut self, created: f64, now: AnyTime) {
        let stay = SplitTime::of(now).since(SplitTime::of(created));
        if matches!(now, AnyTime::Ticks(_)) && created >= SplitTime::ROUNDS_FROM as f64 {
            let rounding = (created.next_up() - created) / 2.0;
            if rounding > TOLERANCE * stay.abs() {
                self.inexact = Some((stay, rounding));
                return;
            }
        }
        self.times.record(stay);
        self.quantiles.record(stay);
    }

    fn check(&self) -> Result<()> {
        self.inexact.map_or(Ok(()), |(stay, rounding)| {
            Err(Error::new(Cause::InexactStay { stay, rounding }))
        })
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

impl<J, T> Explorable for Sink<J, T> {
    fn describe(&self, state: &mut StateVector) {
        state.statistic(|state| {
            (&self.times, &self.quantiles).describe(state);
            state.depends_on_now = true;
        });
    }
}
