//! The means of long stretches of one series.

use std::vec::Vec;

use super::tally::Tally;
use crate::base::{Explorable, Statistic};
use crate::modelling::statistic_reads::note_read;

/// At this many batches, each two become one. Few long batches are more nearly independent than many short ones.
const MOST_BATCHES: usize = 32;

/// Cuts a series whose values depend on each other, such as the waits of one long run, into 16 to 31 batches of
/// equal size. If those are long enough, their means are as good as independent.
///
/// ```
/// let mut waits = devs_core::stats::BatchMeans::new();
/// (0..1000).for_each(|customer| waits.record(f64::from(customer % 2)));
/// assert_eq!(waits.means()[0], 0.5);
/// ```
#[derive(Clone, Debug, PartialEq, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct BatchMeans {
    #[explore(statistic)]
    means: Vec<f64>,
    #[explore(statistic)]
    size: u64,
    /// The sum and the count of the batch that is not full yet.
    #[explore(statistic)]
    sum: f64,
    #[explore(statistic)]
    count: u64,
}

impl BatchMeans {
    /// The batches of nothing.
    pub fn new() -> Self {
        Self { means: Vec::new(), size: 1, sum: 0.0, count: 0 }
    }

    /// Adds a value.
    pub fn record(&mut self, value: f64) {
        self.sum += value;
        self.count += 1;
        if self.count < self.size {
            return;
        }
        self.means.push(self.sum / self.size as f64);
        self.sum = 0.0;
        self.count = 0;
        if self.means.len() == MOST_BATCHES {
            for pair in 0..MOST_BATCHES / 2 {
                self.means[pair] = self.means[2 * pair].midpoint(self.means[2 * pair + 1]);
            }
            self.means.truncate(MOST_BATCHES / 2);
            self.size *= 2;
        }
    }

    /// The mean of each full batch, in order.
    pub fn means(&self) -> &[f64] {
        note_read();
        &self.means
    }

    /// The correlation of each mean with the next. Well above 0, as from 0.4 on, it says that the run is too short,
    /// and an interval from it too narrow.
    pub fn correlation(&self) -> f64 {
        note_read();
        let mean = Tally::from_iter(self.means.iter().copied()).mean();
        let products: f64 =
            self.means.windows(2).map(|pair| (pair[0] - mean) * (pair[1] - mean)).sum();
        products / self.means.iter().map(|one| (one - mean).powi(2)).sum::<f64>()
    }
}

impl Default for BatchMeans {
    fn default() -> Self {
        Self::new()
    }
}

impl FromIterator<f64> for BatchMeans {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut batches = Self::new();
        values.into_iter().for_each(|value| batches.record(value));
        batches
    }
}

impl Statistic for BatchMeans {
    fn discard(&mut self, _: f64) {
        *self = Self::new();
    }
}
