//! Recorded arrivals.

use std::cmp::Ordering;
use std::collections::VecDeque;
use std::fmt;
use std::vec::Vec;

use devs_macros::atomic;

use crate::base::{Cause, Clock, Error, Explorable, Result, Time};
use crate::kernel::traits::Atomic;
use crate::ports::Message;

/// Sends recorded jobs on `out`, each exactly at its time. Jobs of one time leave in one bag. To join a
/// pool after the time of its first job is an error.
///
/// ```
/// use devs_core::blocks::Replay;
/// use devs_core::testing::Trial;
///
/// let log = Replay::new([(5.0, 'b'), (1.0, 'a')]);
/// assert_eq!(Trial::parallel(log).run()?.on(|y| &y.out), [(1.0, 'a'), (5.0, 'b')]);
/// # Ok::<(), devs_core::Error>(())
/// ```
#[atomic(crate = crate)]
#[time(T)]
#[outputs(out: J)]
#[derive(Clone, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct Replay<J: Message, T: Time = f64> {
    jobs: VecDeque<(T, J)>,
    /// The time of the last transition, or of the start.
    since: T,
}

impl<J: Message, T: Time> Atomic for Replay<J, T> {
    fn start_at(&mut self, now: T) {
        self.since = now;
    }

    fn ta(&self) -> T {
        let clock = Clock::new(self.since, T::ZERO, T::ZERO);
        self.jobs.front().map_or(T::INFINITY, |(time, _)| clock.until(*time))
    }

    fn output(&self, y: &mut Self::Outputs, clock: Clock<T>) {
        y.out.extend(self.due(clock.now()).cloned());
    }

    fn internal(&mut self, clock: Clock<T>) {
        self.since = clock.now();
        self.jobs.drain(..self.due(self.since).count());
    }

    fn __check(&self) -> Result<()> {
        match self.jobs.front() {
            Some(&(due, _)) if due < self.since => {
                Err(Error::new(Cause::LateReplay { due: due.into() }))
            }
            _ => Ok(()),
        }
    }
}

impl<J: Message, T: Time> Replay<J, T> {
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
        Self { jobs: jobs.into(), since: T::ZERO }
    }

    /// How many jobs are still to come.
    pub fn remaining(&self) -> usize {
        self.jobs.len()
    }

    fn due(&self, now: T) -> impl Iterator<Item = &J> {
        self.jobs.iter().take_while(move |(time, _)| *time <= now).map(|(_, job)| job)
    }
}

impl<J: Message, T: Time> fmt::Debug for Replay<J, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replay").field("remaining", &self.jobs.len()).finish()
    }
}
