//! What has happened to each job.

use std::fmt;
use std::vec::Vec;

use devs_macros::atomic;

use crate::base::{Explorable, Statistic, Time};
use crate::modelling::statistic_reads::note_read;
use crate::ports::Message;

/// What happened to one job at a [`Workstation`](super::Workstation), or in a model of your own.
#[derive(Clone, Debug, PartialEq, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[explore(crate = crate)]
pub struct Record<J, T = f64> {
    /// The job.
    pub job: J,
    /// When it came.
    pub arrival: T,
    /// When its service began, if it did.
    pub start: Option<T>,
    /// When it left.
    pub end: T,
    /// Why it left.
    pub outcome: Outcome,
}

/// Why a job left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[explore(crate = crate)]
pub enum Outcome {
    /// Its service ended.
    Served,
    /// Its patience ran out.
    GaveUp,
    /// It found the line full.
    Overflowed,
}

impl<J, T: Time> Record<J, T> {
    /// The record of a job in a model of your own.
    pub fn new(job: J, arrival: T, start: Option<T>, end: T, outcome: Outcome) -> Self {
        Self { job, arrival, start, end, outcome }
    }

    /// How long it waited for its service, if it got any.
    pub fn wait(&self) -> Option<f64> {
        Some(self.start?.since(self.arrival).to_f64())
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Served => "served",
            Self::GaveUp => "gave up",
            Self::Overflowed => "overflowed",
        })
    }
}

/// Keeps the records that come on `record`, until a warm-up is discarded. Its memory grows with each.
#[derive(Clone, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct Records<J, T = f64> {
    #[explore(statistic)]
    kept: Kept<J, T>,
    state: Keeping,
}

#[derive(Clone, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
struct Kept<J, T>(Vec<Record<J, T>>);

impl<J, T> Statistic for Kept<J, T> {
    fn discard(&mut self, _: f64) {
        self.0.clear();
    }
}

#[atomic(impl<J: Message, T: Time> Records<J, T>, crate = crate)]
#[time(T)]
#[inputs(record: Record<J, T>)]
#[statistics(kept)]
#[derive(Clone, Debug, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
enum Keeping {
    #[initial]
    #[external(record(record) => { self.kept.0.push(record); continue })]
    Keeping,
}

impl<J, T: Time> Records<J, T> {
    /// No records yet.
    pub fn new() -> Self {
        Self { kept: Kept(Vec::new()), state: Keeping::Keeping }
    }

    /// The records, in the order in which their jobs left.
    pub fn all(&self) -> &[Record<J, T>] {
        note_read();
        &self.kept.0
    }
}

impl<J, T: Time> Default for Records<J, T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<J, T> fmt::Debug for Records<J, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records").field("jobs", &self.kept.0.len()).finish()
    }
}
