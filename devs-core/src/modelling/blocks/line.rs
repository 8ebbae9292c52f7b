//! The waiting line of a queue or a station.

use std::marker::PhantomData;
use std::vec::Vec;

use super::ranked::{Ranked, Ranking};
use crate::base::{AnyTime, Explorable, StateVector, Statistic, Time};
use crate::modelling::stats::{Tally, TimeWeighted};

/// Who is next in a waiting line: [`Fifo`], [`Lifo`], or a priority `fn(&J) -> f64`, the lowest first.
///
/// A checkpoint cannot hold a function. For one, implement this trait on a type of your own.
pub trait Order<J> {
    /// The rank of `job`, which has `earlier` arrivals before it. The lowest rank leaves first, and
    /// among equals the one that came first.
    fn rank(&self, job: &J, earlier: u64) -> f64;

    /// Whether the order among some jobs can depend on how many came before them all.
    #[doc(hidden)]
    fn __depends_on_count(&self) -> bool {
        true
    }
}

/// First in, first out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct Fifo;

/// Last in, first out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct Lifo;

impl<J> Order<J> for Fifo {
    fn rank(&self, _: &J, _: u64) -> f64 {
        0.0
    }

    fn __depends_on_count(&self) -> bool {
        false
    }
}

impl<J> Order<J> for Lifo {
    fn rank(&self, _: &J, earlier: u64) -> f64 {
        -(earlier as f64)
    }

    fn __depends_on_count(&self) -> bool {
        false
    }
}

impl<J, F: Fn(&J) -> f64> Order<J> for F {
    fn rank(&self, job: &J, _: u64) -> f64 {
        // Adding 0 makes -0 equal to it.
        self(job) + 0.0
    }

    fn __depends_on_count(&self) -> bool {
        false
    }
}

#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Line<J, O, T: Time> {
    #[cfg_attr(feature = "serde", serde(default, with = "crate::modelling::type_name"))]
    order_type: PhantomData<O>,
    order: O,
    pub capacity: Option<usize>,
    /// Each job with its time of arrival.
    waiting: Ranking<(T, J)>,
    entered: u64,
    /// The jobs that found the line full, until they are sent on.
    pub refused: Vec<J>,
    pub overflowed: u64,
    pub waits: Tally,
    pub length: TimeWeighted,
}

impl<J, O: Order<J>, T: Time> Line<J, O, T> {
    pub(super) fn new(order: O) -> Self {
        Self {
            order_type: PhantomData,
            order,
            capacity: None,
            waiting: Ranking::new(),
            entered: 0,
            refused: Vec::new(),
            overflowed: 0,
            waits: Tally::new(),
            length: TimeWeighted::default(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.waiting.len()
    }

    /// Takes `job` in or refuses it. `takers` jobs are about to leave, so they need no room.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn enter(&mut self, job: J, takers: usize, now: T) {
        if self.capacity.is_some_and(|capacity| self.len() >= capacity.saturating_add(takers)) {
            self.overflowed += 1;
            return self.refused.push(job);
        }
        let number = self.entered;
        let rank = self.order.rank(&job, number);
        self.entered += 1;
        self.waiting.push(rank, number, (now, job));
        self.note_length(now);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn leave(&mut self, now: T) -> Option<J> {
        let (arrived, job) = self.waiting.pop()?;
        self.waits.record((now - arrived).to_f64());
        self.note_length(now);
        Some(job)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn note_length(&mut self, now: T) {
        // A signed number becomes a float in one instruction.
        self.length.set(now, self.len() as isize as f64);
    }
}

impl<J: Explorable, O: Order<J> + Explorable, T: Time> Explorable for Line<J, O, T> {
    fn describe(&self, state: &mut StateVector) {
        (&self.order, self.capacity, &self.refused, &self.waits, &self.length).describe(state);
        state.statistic(|state| self.overflowed.describe(state));
        let depends_on_count = self.order.__depends_on_count();
        depends_on_count.then_some(self.entered).describe(state);
        state.list(self.waiting.in_order(), |Ranked { rank, value: (arrived, job), .. }, state| {
            (job, depends_on_count.then_some(rank)).describe(state);
            state.statistic(|state| state.instant(*arrived));
        });
    }
}

impl<J, O, T: Time> Statistic for Line<J, O, T> {
    fn discard(&mut self, now: f64) {
        self.__discard_exactly_at(now.into());
    }

    fn start_at(&mut self, now: f64) {
        self.__start_exactly_at(now.into());
    }

    fn __discard_exactly_at(&mut self, now: AnyTime) {
        self.overflowed.__discard_exactly_at(now);
        self.waits.__discard_exactly_at(now);
        self.length.__discard_exactly_at(now);
    }

    fn __start_exactly_at(&mut self, now: AnyTime) {
        self.length.__start_exactly_at(now);
    }
}

/// The methods of a block that has a field `line`.
macro_rules! waiting_line_methods {
    () => {
        /// Lets no more than this many jobs wait. One that finds them there leaves on `overflow`.
        #[must_use]
        pub fn capacity(mut self, jobs: usize) -> Self {
            self.line.capacity = Some(jobs);
            self
        }

        /// How many jobs are waiting.
        pub fn waiting(&self) -> usize {
            self.line.len()
        }

        /// The waiting time of each job that has left the line, even if that was 0.
        pub fn waits(&self) -> &$crate::modelling::stats::Tally {
            &self.line.waits
        }

        /// The number of waiting jobs over time.
        pub fn length(&self) -> &$crate::modelling::stats::TimeWeighted {
            &self.line.length
        }

        /// How many jobs found the line full.
        pub fn overflowed(&self) -> u64 {
            $crate::modelling::statistic_reads::note_read();
            self.line.overflowed
        }
    };
}

pub(super) use waiting_line_methods;
