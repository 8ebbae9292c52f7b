//! A waiting line in front of several receivers.

use std::collections::VecDeque;
use std::fmt;
use std::vec::Vec;

use devs_macros::atomic;

use super::line::{Fifo, Line, Order, waiting_line_methods};
use crate::base::{Explorable, Time};
use crate::ports::Message;

/// Holds the jobs that come on `job`, and gives each to the receiver that has been free for longest.
///
/// The message `k` on `ready` says that receiver k takes one more job, which then leaves on `out` with
/// that index: `line.out((k, job)) -> machines[k].job(job); machines[k].done(_) -> line.ready(k);`.
///
/// ```
/// use devs_core::blocks::{Dispatcher, Fifo};
/// use devs_core::testing::Trial;
///
/// let desk: Dispatcher<char, _> = Dispatcher::new(2, Fifo);
/// let response = Trial::parallel(desk).input(0.0, |x| x.job.extend(['a', 'b'])).run()?;
/// assert_eq!(response.on(|y| &y.out), [(0.0, (0, 'a')), (0.0, (1, 'b'))]);
/// # Ok::<(), devs_core::Error>(())
/// ```
#[derive(Clone, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
#[explore(where O: Order<J>)]
pub struct Dispatcher<J, O = Fifo, T: Time = f64> {
    line: Line<J, O, T>,
    free: VecDeque<usize>,
    leaving: Vec<(usize, J)>,
    state: Dispatching,
}

#[atomic(impl<J: Message, O: Order<J>, T: Time> Dispatcher<J, O, T>, crate = crate)]
#[time(T)]
#[inputs(ready: usize, job: J)]
#[outputs(out: (usize, J), overflow: J)]
#[quantities(waiting = self.waiting(), free = self.free.len())]
#[statistics(line)]
#[independent_of(now, elapsed)]
#[external(ready(receiver) => { self.free.push_back(receiver); Matching })]
#[external(job(job) => { self.line.enter(job, self.free.len(), clock.now()); Matching })]
#[derive(Clone, Debug, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
enum Dispatching {
    #[initial]
    Holding,

    // A state of its own, so that a whole bag is in the line before the first job is picked.
    #[ta(0)]
    #[internal(self.pair_up(clock.now()))]
    Matching,

    #[ta(0)]
    #[output(out(assigned.clone()) for assigned in &self.leaving)]
    #[output(overflow(job.clone()) for job in &self.line.refused)]
    #[internal({ self.leaving.clear(); self.line.refused.clear(); Holding })]
    Sending,
}

impl<J, O: Order<J>, T: Time> Dispatcher<J, O, T> {
    /// An empty line without a limit, before this many receivers that are all free.
    pub fn new(receivers: usize, order: O) -> Self {
        Self {
            line: Line::new(order),
            free: (0..receivers).collect(),
            leaving: Vec::new(),
            state: Dispatching::Holding,
        }
    }

    waiting_line_methods!();

    fn pair_up(&mut self, now: T) -> Dispatching {
        while let Some(&receiver) = self.free.front()
            && let Some(job) = self.line.leave(now)
        {
            self.free.pop_front();
            self.leaving.push((receiver, job));
        }
        if self.leaving.is_empty() && self.line.refused.is_empty() {
            Dispatching::Holding
        } else {
            Dispatching::Sending
        }
    }
}

impl<J, O: Order<J>, T: Time> fmt::Debug for Dispatcher<J, O, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {{ waiting: {}, free: {} }}", self.state, self.waiting(), self.free.len())
    }
}
