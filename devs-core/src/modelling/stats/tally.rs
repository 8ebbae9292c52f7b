//! The moments of a series of values.

use std::fmt;
use std::hint::cold_path;

use average::{Estimate, Variance};

use crate::base::{Explorable, StateVector, Statistic};
use crate::modelling::statistic_reads::note_read;

/// The count, mean, variance and range of values such as waiting times.
///
/// ```
/// let mut waits = devs_core::stats::Tally::new();
/// waits.record(1.0);
/// waits.record(3.0);
/// assert_eq!(waits.mean(), 2.0);
/// ```
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tally {
    moments: Variance,
    min: f64,
    max: f64,
}

impl Tally {
    /// A tally of nothing.
    pub fn new() -> Self {
        Self { moments: Variance::new(), min: f64::NAN, max: f64::NAN }
    }

    /// Adds a value.
    #[inline]
    pub fn record(&mut self, value: f64) {
        // No run gets this far. Knowing so, the optimizer turns the count into a float in one step.
        assert!(self.moments.len() < 1 << 62);
        self.moments.add(value);
        // Most values are no extreme, and this test is quicker than `min` and `max`.
        if !(self.min..=self.max).contains(&value) {
            cold_path();
            self.min = self.min.min(value);
            self.max = self.max.max(value);
        }
    }

    /// How many values there are.
    #[inline]
    pub fn count(&self) -> u64 {
        note_read();
        self.moments.len()
    }

    /// The mean of the values.
    pub fn mean(&self) -> f64 {
        note_read();
        self.moments.mean()
    }

    /// The sample variance, which takes two values.
    pub fn variance(&self) -> f64 {
        note_read();
        self.moments.sample_variance()
    }

    /// The lowest value.
    pub fn min(&self) -> f64 {
        note_read();
        self.min
    }

    /// The highest value.
    pub fn max(&self) -> f64 {
        note_read();
        self.max
    }
}

impl Default for Tally {
    fn default() -> Self {
        Self::new()
    }
}

impl FromIterator<f64> for Tally {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut tally = Self::new();
        values.into_iter().for_each(|value| tally.record(value));
        tally
    }
}

impl Statistic for Tally {
    fn discard(&mut self, _: f64) {
        *self = Self::new();
    }
}

impl fmt::Debug for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tally").field("count", &self.count()).field("mean", &self.mean()).finish()
    }
}

impl Explorable for Tally {
    fn describe(&self, state: &mut StateVector) {
        let Self { moments, min, max } = self;
        state.statistic(|state| {
            (moments.len(), moments.mean(), moments.population_variance(), min, max).describe(state)
        });
    }
}
