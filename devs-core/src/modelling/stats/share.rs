//! The share of values that meet a limit.

use crate::base::{Explorable, Statistic};
use crate::modelling::statistic_reads::note_read;

/// The exact share of values at or below a limit, as of the calls that are answered within 20 seconds.
///
/// ```
/// let mut in_time = devs_core::stats::Share::at_or_below(20.0);
/// in_time.record(5.0);
/// in_time.record(45.0);
/// assert_eq!(in_time.share(), 0.5);
/// ```
#[derive(Clone, Debug, PartialEq, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct Share {
    limit: f64,
    #[explore(statistic)]
    within: u64,
    #[explore(statistic)]
    count: u64,
}

impl Share {
    /// The share, so far of nothing, at or below `limit`.
    pub fn at_or_below(limit: f64) -> Self {
        Self { limit, within: 0, count: 0 }
    }

    /// Adds a value. For a call that was never answered, give infinity.
    #[inline]
    pub fn record(&mut self, value: f64) {
        self.count += 1;
        self.within += u64::from(value <= self.limit);
    }

    /// How many values there are.
    pub fn count(&self) -> u64 {
        note_read();
        self.count
    }

    /// The share, from 0 to 1.
    pub fn share(&self) -> f64 {
        note_read();
        self.within as f64 / self.count as f64
    }
}

impl Statistic for Share {
    fn discard(&mut self, _: f64) {
        *self = Self::at_or_below(self.limit);
    }
}
