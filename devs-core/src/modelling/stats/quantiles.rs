//! Quantiles of a series too long to keep.

use std::fmt;

use sketches_ddsketch::{Config, DDSketch};

use crate::base::Statistic;

const RELATIVE_ERROR: f64 = 0.005;
/// Enough for 35 powers of ten. Bins are made only as values need them.
const MOST_BINS: u32 = 8192;
const ZERO_BELOW: f64 = 1e-15;

/// Any quantile of a series of values, to within 0.5% of its value. It is a DDSketch.
///
/// Values nearer to 0 than 10⁻¹⁵ count as 0. After one that is NaN or infinite, every quantile is NaN.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Quantiles {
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

    /// The value that this share of all lies at or below: 0.5 for the median.
    ///
    /// # Panics
    ///
    /// If `share` is not from 0 to 1.
    #[track_caller]
    pub fn quantile(&self, share: f64) -> f64 {
        let Ok(value) = self.sketch.quantile(share) else {
            panic!("a quantile is at a share from 0 to 1, and not at {share}");
        };
        value.filter(|_| !self.is_spoilt).unwrap_or(f64::NAN)
    }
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
