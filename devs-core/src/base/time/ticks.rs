//! Exact time.

use core::fmt;
use core::iter::Sum;
use core::num::ParseIntError;
use core::ops::{Add, AddAssign, Div, Mul, Sub, SubAssign};
use core::str::FromStr;

/// Exact time: a signed 64-bit count of a unit that the modeller chooses.
///
/// `i64::MAX` is infinity, which absorbs addition. Nothing wraps: an overflow in the simulator is
/// an [`Error`](crate::Error), and one in these operators panics in every build profile.
///
/// ```
/// use devs_core::Ticks;
///
/// assert_eq!(Ticks(2) * 3 + Ticks(1), Ticks(7));
/// assert_eq!(Ticks::INFINITY - Ticks(7), Ticks::INFINITY);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Ticks(pub i64);

impl Ticks {
    /// No time at all.
    pub const ZERO: Self = Self(0);
    /// The `ta` of a passive state.
    pub const INFINITY: Self = Self(i64::MAX);

    #[inline]
    pub(super) fn nearest_f64(self) -> f64 {
        if self == Self::INFINITY { f64::INFINITY } else { self.0 as f64 }
    }

    #[inline]
    pub(super) fn finite(count: Option<i64>) -> Option<Self> {
        count.map(Self).filter(|&ticks| ticks != Self::INFINITY)
    }

    #[inline]
    #[track_caller]
    fn exact(count: Option<i64>) -> Self {
        Self::finite(count).expect("the result does not fit in `Ticks`")
    }

    /// Scales a finite value. Infinity stays, under a positive factor only.
    #[inline]
    #[track_caller]
    fn scaled(self, factor: i64, scale: fn(i64, i64) -> Option<i64>) -> Self {
        if self == Self::INFINITY {
            assert!(factor > 0, "infinite `Ticks` cannot be scaled by {factor}");
            return self;
        }
        Self::exact(scale(self.0, factor))
    }
}

impl Add for Ticks {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn add(self, other: Self) -> Self {
        if self.max(other) == Self::INFINITY {
            return Self::INFINITY;
        }
        Self::exact(self.0.checked_add(other.0))
    }
}

impl Sub for Ticks {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn sub(self, other: Self) -> Self {
        assert!(other != Self::INFINITY, "infinite `Ticks` cannot be subtracted");
        if self == Self::INFINITY {
            return self;
        }
        Self::exact(self.0.checked_sub(other.0))
    }
}

impl Mul<i64> for Ticks {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn mul(self, factor: i64) -> Self {
        self.scaled(factor, i64::checked_mul)
    }
}

/// Rounds towards zero, as integers do.
impl Div<i64> for Ticks {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn div(self, divisor: i64) -> Self {
        assert!(divisor != 0, "`Ticks` cannot be divided by zero");
        self.scaled(divisor, i64::checked_div)
    }
}

impl AddAssign for Ticks {
    #[inline]
    #[track_caller]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Ticks {
    #[inline]
    #[track_caller]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Ticks {
    fn sum<I: Iterator<Item = Self>>(ticks: I) -> Self {
        ticks.fold(Self::ZERO, Add::add)
    }
}

impl From<i64> for Ticks {
    fn from(count: i64) -> Self {
        Self(count)
    }
}

/// Reads a whole number, or `inf`.
impl FromStr for Ticks {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        if text == "inf" { Ok(Self::INFINITY) } else { text.parse().map(Self) }
    }
}

/// The count, or `inf`.
impl fmt::Display for Ticks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::INFINITY { f64::INFINITY.fmt(f) } else { self.0.fmt(f) }
    }
}
