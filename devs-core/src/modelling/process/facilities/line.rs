//! Those who wait for one thing.

use std::fmt;

use crate::base::{Explorable, Statistic, Time};
use crate::modelling::process::data::Queue;
use crate::modelling::statistic_reads::note_read;
use crate::modelling::stats::{Tally, TimeWeighted};

/// The processes that wait for a resource, or to get from or put into a store or a level.
#[derive(Clone, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct Line {
    #[explore(skip)]
    pub(crate) queue: Queue,
    /// A request for several resources counts in each line, though it has an entry in only one.
    waiting: u32,
    /// Whether the scheduler has it on its list of lines to look at.
    pub(crate) is_notified: bool,
    waits: Tally,
    length: TimeWeighted,
    #[explore(statistic)]
    gave_up: u64,
}

impl Line {
    pub(super) fn new() -> Self {
        Self {
            queue: Queue::new(),
            waiting: 0,
            is_notified: false,
            waits: Tally::new(),
            length: TimeWeighted::default(),
            gave_up: 0,
        }
    }

    /// How many are waiting.
    #[inline]
    pub fn waiting(&self) -> usize {
        self.waiting as usize
    }

    /// The waiting time of each request that was met, even if that was 0. A holder's wait after a
    /// pre-emption is not among them.
    pub fn waits(&self) -> &Tally {
        &self.waits
    }

    /// The number of those who wait, over time.
    pub fn length(&self) -> &TimeWeighted {
        &self.length
    }

    /// How many requests were not met: they timed out, were interrupted or cancelled, or lost in a `first`.
    pub fn gave_up(&self) -> u64 {
        note_read();
        self.gave_up
    }

    #[inline]
    pub(crate) fn count_arrival(&mut self, now: impl Time) {
        self.waiting += 1;
        self.length.set(now, self.length.level() + 1.0);
    }

    #[inline]
    pub(crate) fn count_departure(&mut self, now: impl Time) {
        self.waiting -= 1;
        self.length.set(now, self.length.level() - 1.0);
    }

    #[inline]
    pub(crate) fn count_served<T: Time>(&mut self, since: T, now: T) {
        self.count_departure(now);
        self.waits.record(now.since(since).to_f64());
    }

    pub(crate) fn count_giving_up(&mut self, now: impl Time) {
        self.count_departure(now);
        self.gave_up += 1;
    }

    pub(super) fn discard(&mut self, now: impl Time) {
        self.waits = Tally::new();
        self.length.__discard_exactly_at(now.into());
        self.gave_up = 0;
    }
}

impl fmt::Debug for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Line").field("waiting", &self.waiting).finish_non_exhaustive()
    }
}
