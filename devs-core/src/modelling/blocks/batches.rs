//! Jobs that travel together.

use std::marker::PhantomData;
use std::vec::Vec;
use std::{fmt, mem};

use devs_macros::atomic;

use crate::base::{Clock, Explorable, StateVector, Time};
use crate::ports::Message;

/// Gathers the jobs that come on `job`, and sends them on `out` as a `Vec` when there are enough.
///
/// ```
/// use devs_core::blocks::Batcher;
/// use devs_core::testing::Trial;
///
/// let tray: Batcher<char> = Batcher::new(5).within(10.0);
/// let response = Trial::parallel(tray).input(0.0, |x| x.job.extend(['a', 'b'])).run()?;
/// assert_eq!(response.on(|y| &y.out), [(10.0, vec!['a', 'b'])]);
/// # Ok::<(), devs_core::Error>(())
/// ```
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Batcher<J, T = f64> {
    size: usize,
    longest_wait: T,
    gathered: Vec<J>,
    /// When those leave, however few they are.
    due: T,
    full: Vec<Vec<J>>,
    state: Batching<T>,
}

#[atomic(impl<J: Message, T: Time> Batcher<J, T>, crate = crate)]
#[time(T)]
#[inputs(job: J)]
#[outputs(out: Vec<J>)]
#[quantities(waiting = self.gathered.len())]
#[independent_of(now, elapsed)]
#[external(job[jobs] => {
    jobs.for_each(|job| self.gather(job, clock.now()));
    self.next(clock)
})]
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Batching<T> {
    #[initial]
    Empty,

    #[ta(left)]
    #[internal(self.next(clock))]
    Gathering { left: T },

    #[ta(0)]
    #[output(out(batch.clone()) for batch in &self.full)]
    #[internal({ self.full.clear(); self.next(clock) })]
    Sending,
}

impl<J, T: Time> Batcher<J, T> {
    /// Makes batches of this many jobs.
    ///
    /// # Panics
    ///
    /// If `size` is 0.
    #[track_caller]
    pub fn new(size: usize) -> Self {
        assert!(size > 0, "a batch has at least one job");
        Self {
            size,
            longest_wait: T::INFINITY,
            gathered: Vec::new(),
            due: T::INFINITY,
            full: Vec::new(),
            state: Batching::Empty,
        }
    }

    /// Sends a smaller batch when its first job has waited this long.
    ///
    /// # Panics
    ///
    /// If `time` is negative or NaN.
    #[must_use]
    #[track_caller]
    pub fn within(self, time: T) -> Self {
        assert!(time >= T::ZERO, "a batch cannot wait for {time}");
        Self { longest_wait: time, ..self }
    }

    /// How many jobs wait for their batch to fill.
    pub fn waiting(&self) -> usize {
        self.gathered.len()
    }

    fn gather(&mut self, job: J, now: T) {
        if self.gathered.is_empty() {
            self.due = now.deadline_after(self.longest_wait).unwrap_or(T::INFINITY);
        }
        self.gathered.push(job);
        if self.gathered.len() == self.size {
            self.full.push(mem::take(&mut self.gathered));
        }
    }

    fn next(&mut self, clock: Clock<T>) -> Batching<T> {
        if !self.gathered.is_empty() && self.due <= clock.now() {
            self.full.push(mem::take(&mut self.gathered));
        }
        match (self.full.is_empty(), self.gathered.is_empty()) {
            (false, _) => Batching::Sending,
            (true, false) => Batching::Gathering { left: clock.until(self.due) },
            (true, true) => Batching::Empty,
        }
    }
}

impl<J, T> fmt::Debug for Batcher<J, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batcher").field("waiting", &self.gathered.len()).finish()
    }
}

/// Sends each job of the `Vec`s that come on `batch` on `out`, at once and in one bag.
///
/// To split one job into parts, make them on the arrow: `saw.out(log) -> splitter.batch(log.planks());`.
#[derive(Clone, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct Splitter<J, T = f64> {
    jobs: Vec<J>,
    state: Splitting,
    #[cfg_attr(feature = "serde", serde(skip))]
    time: PhantomData<fn(T)>,
}

#[atomic(impl<J: Message, T: Time> Splitter<J, T>, crate = crate)]
#[time(T)]
#[inputs(batch: Vec<J>)]
#[outputs(out: J)]
#[external(batch(jobs) => { self.jobs.extend(jobs); Sending })]
#[derive(Clone, Debug, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
enum Splitting {
    #[initial]
    Empty,

    #[ta(0)]
    #[output(out(job.clone()) for job in &self.jobs)]
    #[internal({ self.jobs.clear(); Empty })]
    Sending,
}

impl<J, T> Splitter<J, T> {
    /// A splitter that holds nothing.
    pub fn new() -> Self {
        Self { jobs: Vec::new(), state: Splitting::Empty, time: PhantomData }
    }
}

impl<J, T> Default for Splitter<J, T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<J, T> fmt::Debug for Splitter<J, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Splitter").field("holding", &self.jobs.len()).finish()
    }
}

impl<J: Explorable, T: Time> Explorable for Batcher<J, T> {
    fn describe(&self, state: &mut StateVector) {
        // The state follows from these and the timer.
        (self.size, self.longest_wait.key(), &self.gathered, &self.full).describe(state);
        state.instant(if self.gathered.is_empty() { T::INFINITY } else { self.due });
    }
}
