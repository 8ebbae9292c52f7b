//! Recorded arrivals.

use std::cmp::Ordering;
use std::collections::VecDeque;
use std::fmt;
use std::vec::Vec;

use crate::{Clock, Message, Time, atomic};

/// Sends recorded jobs on `out`, each exactly at its time. Jobs of one time leave in one bag.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Replay<J, T = f64> {
    jobs: VecDeque<(T, J)>,
    state: Replaying<T>,
}

#[atomic(impl<J: Message, T: Time> Replay<J, T>, crate = crate)]
#[time(T)]
#[outputs(out: J)]
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Replaying<T> {
    #[initial]
    #[ta(left)]
    #[output(out(job.clone()) for job in self.due(clock.now()))]
    #[internal({ self.jobs.drain(..self.due(clock.now()).count()); self.next(clock) })]
    Awaiting {
        left: T,
    },

    Exhausted,
}

impl<J, T: Time> Replay<J, T> {
    /// A replay of these jobs, each with its time. They may come in any order.
    ///
    /// # Panics
    ///
    /// If a time is negative or NaN.
    #[track_caller]
    pub fn new(jobs: impl IntoIterator<Item = (T, J)>) -> Self {
        let mut jobs = Vec::from_iter(jobs);
        for (time, _) in &jobs {
            assert!(*time >= T::ZERO, "no job can arrive at time {time}");
        }
        jobs.sort_by(|(a, _), (b, _)| a.partial_cmp(b).unwrap_or(Ordering::Equal));
        let replay = Self { jobs: jobs.into(), state: Replaying::Exhausted };
        Self { state: replay.next(Clock::new(T::ZERO, T::ZERO, T::ZERO)), ..replay }
    }

    /// How many jobs are still to come.
    pub fn remaining(&self) -> usize {
        self.jobs.len()
    }

    fn due(&self, now: T) -> impl Iterator<Item = &J> {
        self.jobs.iter().take_while(move |(time, _)| *time <= now).map(|(_, job)| job)
    }

    fn next(&self, clock: Clock<T>) -> Replaying<T> {
        let awaiting = |(time, _): &(T, J)| Replaying::Awaiting { left: clock.until(*time) };
        self.jobs.front().map_or(Replaying::Exhausted, awaiting)
    }
}

impl<J, T> fmt::Debug for Replay<J, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replay").field("remaining", &self.jobs.len()).finish()
    }
}
