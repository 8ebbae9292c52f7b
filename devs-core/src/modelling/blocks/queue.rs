//! A waiting line that sends jobs on request.

use std::fmt;
use std::vec::Vec;

use devs_macros::atomic;

use super::line::{Fifo, Line, Order, waiting_line_methods};
use crate::base::{Explorable, Time};
use crate::ports::Message;

/// Holds the jobs that come on `job` until they are asked for, and then sends them on `out` at once.
///
/// The message `n` on `ready` asks for n more jobs. A request stands until it is met, so a receiver
/// that asks for as many as it has room for gets back-pressure.
///
/// ```
/// use devs_core::blocks::{Fifo, Queue};
/// use devs_core::testing::Trial;
///
/// let line: Queue<char, _> = Queue::new(Fifo).ready(1);
/// let response = Trial::parallel(line).input(0.0, |x| x.job.extend(['a', 'b'])).run()?;
/// assert_eq!(response.on(|y| &y.out), [(0.0, 'a')]);
/// # Ok::<(), devs_core::Error>(())
/// ```
#[derive(Clone, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
#[explore(where O: Order<J>)]
pub struct Queue<J, O = Fifo, T: Time = f64> {
    line: Line<J, O, T>,
    wanted: usize,
    leaving: Vec<J>,
    state: Queueing,
}

#[atomic(impl<J: Message, O: Order<J>, T: Time> Queue<J, O, T>, crate = crate)]
#[time(T)]
#[inputs(ready: usize, job: J)]
#[outputs(out: J, overflow: J)]
#[quantities(waiting = self.waiting())]
#[statistics(line)]
#[independent_of(now, elapsed)]
#[external(ready(more) => { self.wanted = self.wanted.saturating_add(more); Choosing })]
#[external(job(job) => { self.line.enter(job, self.wanted, clock.now()); Choosing })]
#[derive(Clone, Debug, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
enum Queueing {
    #[initial]
    Holding,

    // A state of its own, so that a whole bag is in the line before the first job is picked.
    #[ta(0)]
    #[internal(self.choose(clock.now()))]
    Choosing,

    #[ta(0)]
    #[output(out(job.clone()) for job in &self.leaving)]
    #[output(overflow(job.clone()) for job in &self.line.refused)]
    #[internal({ self.leaving.clear(); self.line.refused.clear(); Holding })]
    Sending,
}

impl<J, O: Order<J>, T: Time> Queue<J, O, T> {
    /// An empty queue without a limit, which nothing has been asked of.
    pub fn new(order: O) -> Self {
        Self { line: Line::new(order), wanted: 0, leaving: Vec::new(), state: Queueing::Holding }
    }

    /// Starts with a request for this many jobs.
    #[must_use]
    pub fn ready(self, jobs: usize) -> Self {
        Self { wanted: jobs, ..self }
    }

    waiting_line_methods!();

    fn choose(&mut self, now: T) -> Queueing {
        while self.wanted > 0
            && let Some(job) = self.line.leave(now)
        {
            self.wanted -= 1;
            self.leaving.push(job);
        }
        let is_silent = self.leaving.is_empty() && self.line.refused.is_empty();
        if is_silent { Queueing::Holding } else { Queueing::Sending }
    }
}

impl<J, O: Order<J>, T: Time> fmt::Debug for Queue<J, O, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {{ waiting: {}, wanted: {} }}", self.state, self.waiting(), self.wanted)
    }
}
