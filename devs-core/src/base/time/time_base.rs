//! The trait of the time bases.

use super::any::AnyTime;
use super::arithmetic::Arithmetic;
use super::ticks::Ticks;
use core::fmt::{Debug, Display};
use core::ops::{Add, AddAssign, Sub, SubAssign};
use core::str::FromStr;

/// A time base: `f64` or [`Ticks`]. One type serves for both instants and durations.
///
/// The trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a time base",
    label = "a model's time is `f64`, `Ticks` or a parameter bound by `Time`"
)]
pub trait Time:
    Arithmetic
    + Debug
    + Default
    + Display
    + Add<Output = Self>
    + AddAssign
    + Sub<Output = Self>
    + SubAssign
    + FromStr<Err: core::error::Error + Send + Sync>
    + Into<AnyTime>
    + Send
    + Sync
    + 'static
{
    /// The start of a run, and the `ta` of a transient state.
    const ZERO: Self;
    /// The `ta` of a passive state.
    const INFINITY: Self;

    /// The nearest `f64`.
    fn to_f64(self) -> f64;

    /// The nearest time. In [`Ticks`] halves round away from 0, and NaN becomes the lowest value, which
    /// the simulator refuses as a time advance.
    fn from_f64(time: f64) -> Self;
}

impl Time for f64 {
    const ZERO: Self = 0.0;
    const INFINITY: Self = f64::INFINITY;

    #[inline]
    fn to_f64(self) -> f64 {
        self
    }

    #[inline]
    fn from_f64(time: f64) -> Self {
        time
    }
}

impl Time for Ticks {
    const ZERO: Self = Self::ZERO;
    const INFINITY: Self = Self::INFINITY;

    #[inline]
    fn to_f64(self) -> f64 {
        self.nearest_f64()
    }

    #[inline]
    fn from_f64(time: f64) -> Self {
        // `round` needs `std`.
        let whole = if time.is_nan() { i64::MIN } else { time as i64 };
        let rest = time - whole as f64;
        Self(whole.saturating_add(i64::from(rest >= 0.5) - i64::from(rest <= -0.5)))
    }
}

impl<T: Time> PartialEq<T> for AnyTime {
    fn eq(&self, other: &T) -> bool {
        *self == Into::<Self>::into(*other)
    }
}
