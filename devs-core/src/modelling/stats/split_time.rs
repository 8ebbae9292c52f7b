//! Differences between times that are too large for an `f64`.

use crate::base::{AnyTime, Ticks};

/// A time as the nearest `f64`, and the ticks by which it lies beyond that.
#[derive(Clone, Copy)]
pub(in crate::modelling) struct SplitTime {
    pub nearest: f64,
    pub rest: i16,
}

impl SplitTime {
    /// From here on an `f64` cannot tell a tick from the next.
    pub(in crate::modelling) const ROUNDS_FROM: i64 = 1 << f64::MANTISSA_DIGITS;

    #[inline]
    pub(in crate::modelling) fn of(time: impl Into<AnyTime>) -> Self {
        let time = time.into();
        let nearest = time.to_f64();
        let rest = match time {
            AnyTime::Ticks(Ticks(count @ Self::ROUNDS_FROM..)) if nearest.is_finite() => {
                (i128::from(count) - nearest as i128) as i16
            }
            _ => 0,
        };
        Self { nearest, rest }
    }

    #[inline]
    pub(in crate::modelling) fn since(self, earlier: Self) -> f64 {
        (self.nearest - earlier.nearest) + (f64::from(self.rest) - f64::from(earlier.rest))
    }
}
