//! The ranges, ticks and texts of a plot.

use std::format;
use std::ops::Range;
use std::string::{String, ToString};

use crate::base::AnyTime;
use crate::modelling::stats::Tally;

/// The range of the finite `values`, with a margin.
pub(crate) fn padded_range(values: impl IntoIterator<Item = f64>) -> Range<f64> {
    let values: Tally = values.into_iter().filter(|value| value.is_finite()).collect();
    let (low, high) = (values.min(), values.max());
    let is_flat = high - low <= 1e-9 * high.abs();
    let margin = if is_flat { (0.1 * high.abs()).max(1.0) } else { 0.06 * (high - low) };
    low - margin..high + margin
}

/// The power of ten in which an axis is drawn. plotters looks for ticks with an absolute tolerance, and
/// for ever if the span overflows, so it is given only everyday numbers.
#[derive(Clone, Copy)]
pub(crate) struct Unit {
    exponent: i32,
}

impl Unit {
    pub(crate) fn fitting(values: impl Iterator<Item = f64>) -> Self {
        let largest = values.filter(|value| value.is_finite()).map(f64::abs).fold(0.0, f64::max);
        let is_everyday = largest == 0.0 || (1e-3..1e12).contains(&largest);
        Self { exponent: if is_everyday { 0 } else { largest.log10().floor() as i32 } }
    }

    /// How many of this unit `value` is.
    pub(crate) fn count(self, value: f64) -> f64 {
        // In two steps, since the least units are no `f64`.
        let half = self.exponent / 2;
        value / 10_f64.powi(half) / 10_f64.powi(self.exponent - half)
    }

    /// The text of the tick at `count` units, without the rounding errors that it has gathered. A tick
    /// beyond the largest `f64` has none.
    pub(crate) fn label(self, count: f64) -> String {
        let rounded = format!("{count:.11e}").parse().unwrap_or(count);
        match format!("{rounded}e{}", self.exponent).parse::<f64>() {
            // Adding 0 drops the sign of -0.
            Ok(value) if value.is_finite() => AnyTime::from(value + 0.0).to_string(),
            _ => String::new(),
        }
    }
}

/// Blanks the characters that XML cannot hold: most control characters, U+FFFE and U+FFFF.
pub(crate) fn xml_safe(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'), " ")
}
