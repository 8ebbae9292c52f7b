//! Counts in bins.

use std::ops::Range;
use std::vec;
use std::vec::Vec;

use super::edges::edges;
use crate::base::{Explorable, Statistic};
use crate::modelling::statistic_reads::note_read;

/// How many values fell into each of some bins of equal width, and outside them.
///
/// ```
/// let mut waits = devs_core::stats::Histogram::new(0.0..10.0, 2);
/// waits.record(7.0);
/// assert_eq!(waits.bins().last(), Some((5.0..10.0, 1)));
/// ```
#[derive(Clone, Debug, PartialEq, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct Histogram {
    edges: Vec<f64>,
    /// The count of the values below the range, then that of each bin, then that of the values above.
    #[explore(statistic)]
    counts: Vec<u64>,
}

impl Histogram {
    /// An empty histogram that parts `range` into this many bins. A bin holds its lower edge and not
    /// its upper one. The edges are the numbers that you would type, such as 0.3 in `0.0..0.8`.
    ///
    /// # Panics
    ///
    /// If there are no bins, or the range is empty or not finite.
    #[track_caller]
    pub fn new(range: Range<f64>, bins: usize) -> Self {
        let is_finite = range.start.is_finite() && range.end.is_finite();
        assert!(
            bins > 0 && is_finite && !range.is_empty(),
            "{range:?} cannot be parted into {bins} bins"
        );
        Self { edges: edges(range, bins), counts: vec![0; bins + 2] }
    }

    /// Counts a value. NaN counts as below the range.
    pub fn record(&mut self, value: f64) {
        self.counts[self.edges.partition_point(|&edge| edge <= value)] += 1;
    }

    /// Each bin with its count.
    pub fn bins(&self) -> impl Iterator<Item = (Range<f64>, u64)> {
        note_read();
        self.edges.windows(2).map(|edges| edges[0]..edges[1]).zip(self.counts[1..].iter().copied())
    }

    /// How many values lay below the range.
    pub fn below(&self) -> u64 {
        note_read();
        self.counts[0]
    }

    /// How many values lay at the end of the range, or above it.
    pub fn above(&self) -> u64 {
        note_read();
        self.counts[self.edges.len()]
    }
}

impl Statistic for Histogram {
    fn discard(&mut self, _: f64) {
        self.counts.fill(0);
    }
}
