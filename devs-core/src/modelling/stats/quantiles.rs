//! Quantiles of a series too long to keep.

use std::fmt;

use sketches_ddsketch::{Config, DDSketch};

use crate::base::{Explorable, StateVector, Statistic};
use crate::modelling::statistic_reads::note_read;

const RELATIVE_ERROR: f64 = 0.005;
/// Enough for every `f64`, so that no bins are ever merged. They are made only as values need them.
const MOST_BINS: u32 = 1 << 17;
const ZERO_BELOW: f64 = 1e-15;
/// How far a share may be from the one that was meant, as `1.0 - 0.95` is from 0.05.
const SHARE_ROUNDING: f64 = 2.0 * f64::EPSILON;

/// Any quantile of a series of values, to within 0.5% of its value. It is a DDSketch.
///
/// Values nearer to 0 than 10⁻¹⁵ count as 0. After one that is NaN or infinite, every quantile is NaN.
///
/// ```
/// let mut waits = devs_core::stats::Quantiles::new();
/// (1..=100).for_each(|wait| waits.record(wait.into()));
/// assert!((waits.quantile(0.9) - 90.0).abs() < 0.5);
/// ```
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Quantiles {
    #[cfg_attr(feature = "serde", serde(deserialize_with = "with_room_for_all"))]
    sketch: DDSketch,
    is_spoilt: bool,
}

impl Quantiles {
    /// The quantiles of nothing.
    pub fn new() -> Self {
        let config = Config::new(RELATIVE_ERROR, MOST_BINS, ZERO_BELOW);
        Self { sketch: DDSketch::new(config), is_spoilt: false }
    }

    /// Adds a value.
    pub fn record(&mut self, value: f64) {
        if value.is_finite() {
            self.sketch.add(value);
        } else {
            self.is_spoilt = true;
        }
    }

    /// The least of the values with at least this share of all at or below it: 0.5 for the median. The
    /// lowest and the highest value are exact, and no quantile lies outside them.
    ///
    /// # Panics
    ///
    /// If `share` is not from 0 to 1.
    #[track_caller]
    pub fn quantile(&self, share: f64) -> f64 {
        note_read();
        assert!(
            (0.0..=1.0).contains(&share),
            "a quantile is at a share from 0 to 1, and not at {share}"
        );
        let rank = ((share - SHARE_ROUNDING) * self.sketch.count() as f64).ceil();
        self.value_at(rank).filter(|_| !self.is_spoilt).unwrap_or(f64::NAN)
    }

    /// The share of the values at or below `limit`. It may count some that are up to 1% above it; for an exact
    /// share, use a [`Share`](super::Share).
    pub fn share_at_or_below(&self, limit: f64) -> f64 {
        note_read();
        if self.is_spoilt || limit.is_nan() {
            return f64::NAN;
        }
        // A value at the limit may be kept as one this far above it.
        let kept_as = limit + limit.abs() * (RELATIVE_ERROR + 1e-9);
        let count = self.sketch.count();
        let mut ranks = 0..count;
        while !ranks.is_empty() {
            let middle = ranks.start.midpoint(ranks.end);
            if self.value_at(middle as f64 + 1.0).is_some_and(|value| value <= kept_as) {
                ranks.start = middle + 1;
            } else {
                ranks.end = middle;
            }
        }
        ranks.start as f64 / count as f64
    }

    /// The value of this rank, where the lowest has rank 1.
    fn value_at(&self, rank: f64) -> Option<f64> {
        let count = self.sketch.count() as f64;
        let range = self.sketch.min()?..=self.sketch.max()?;
        if rank <= 1.0 {
            return Some(*range.start());
        }
        if rank >= count {
            return Some(*range.end());
        }
        // The sketch takes a share q to mean the rank 1 + ⌊q (count - 1)⌋. Half a rank more is safe from rounding.
        let value = self.sketch.quantile((rank - 0.5) / (count - 1.0)).ok()??;
        Some(value.max(*range.start()).min(*range.end()))
    }
}

/// Reads a sketch, and raises its limit on bins, which is 8,192 in some files of format version 1.
/// The limit is among its stored fields, and it has no method that sets it.
#[cfg(feature = "serde")]
fn with_room_for_all<'de, D: serde::Deserializer<'de>>(from: D) -> Result<DDSketch, D::Error> {
    use ciborium::Value;
    use serde::Deserialize;
    use serde::de::Error;

    fn raise_limits(stored: &mut Value) {
        for (name, value) in stored.as_map_mut().into_iter().flatten() {
            match name.as_text() {
                Some("max_num_bins" | "bin_limit") => *value = MOST_BINS.into(),
                _ => raise_limits(value),
            }
        }
    }

    let mut stored = Value::serialized(&DDSketch::deserialize(from)?).map_err(Error::custom)?;
    raise_limits(&mut stored);
    stored.deserialized().map_err(Error::custom)
}

impl Default for Quantiles {
    fn default() -> Self {
        Self::new()
    }
}

impl Statistic for Quantiles {
    fn discard(&mut self, _: f64) {
        *self = Self::new();
    }
}

impl fmt::Debug for Quantiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Quantiles").field("median", &self.quantile(0.5)).finish_non_exhaustive()
    }
}

impl Explorable for Quantiles {
    fn describe(&self, state: &mut StateVector) {
        let Self { sketch, is_spoilt } = self;
        state.statistic(|state| {
            (sketch.to_java_bytes(), sketch.min(), sketch.max(), is_spoilt).describe(state)
        });
    }
}
