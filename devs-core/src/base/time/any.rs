//! A time whose base is known only at run time.

use core::cmp::Ordering;
use core::fmt;

use super::ticks::Ticks;

/// A time in either base, as errors and tracers see it. It compares equal to a plain time:
/// `error.time() == 2.5`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum AnyTime {
    /// The time of a model that runs on `f64`.
    Real(f64),
    /// The time of a model that runs on [`Ticks`].
    Ticks(Ticks),
}

impl AnyTime {
    /// The nearest `f64`.
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Real(time) => time,
            Self::Ticks(time) => time.nearest_f64(),
        }
    }
}

impl From<f64> for AnyTime {
    fn from(time: f64) -> Self {
        Self::Real(time)
    }
}

impl From<Ticks> for AnyTime {
    fn from(time: Ticks) -> Self {
        Self::Ticks(time)
    }
}

/// Two `Ticks` compare exactly. Times of different bases compare as `f64`, but are never equal.
impl PartialOrd for AnyTime {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Ticks(ticks), Self::Ticks(other)) => ticks.partial_cmp(other),
            _ => self
                .to_f64()
                .partial_cmp(&other.to_f64())
                .filter(|order| order.is_ne() || self == other),
        }
    }
}

/// Exact. Without a precision, a very large or very small `f64` is written with an exponent.
impl fmt::Display for AnyTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Real(time) => {
                let plain = time == 0.0 || (1e-5..1e16).contains(&time.abs());
                if plain || f.precision().is_some() {
                    time.fmt(f)
                } else {
                    fmt::LowerExp::fmt(&time, f)
                }
            }
            Self::Ticks(time) => time.fmt(f),
        }
    }
}
