//! The time bases.

mod any;
mod real;
mod ticks;

use core::fmt::{Debug, Display};
use core::ops::{Add, AddAssign, Sub, SubAssign};
use core::str::FromStr;

pub use any::AnyTime;
pub use ticks::Ticks;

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

/// How many deadlines the agenda compares at once.
pub const BLOCK: usize = 8;

/// What the kernel asks of a time base.
#[doc(hidden)]
pub trait Arithmetic: Copy + PartialOrd {
    /// The last instant at which an event can happen.
    const LATEST: Self;

    fn from_literal(whole: i64) -> Self;

    /// The deadline `ta` after `self`, unless `ta` is invalid or the sum overflows.
    fn deadline_after(self, ta: Self) -> Option<Self>;

    /// The time from `earlier`, which is finite, to `self`.
    fn since(self, earlier: Self) -> Self;

    /// The same, but exactly `ta` if that leads here from `earlier`, which a difference can miss by a rounding.
    #[inline]
    fn since_timer_set(self, earlier: Self, _ta: Self) -> Self {
        self.since(earlier)
    }

    /// The latest instant before `self`.
    fn just_before(self) -> Self;

    /// An integer that sorts as the time does, for a time that is not negative.
    fn key(self) -> i64;

    fn from_key(key: i64) -> Self;

    #[inline]
    fn sooner(self, other: Self) -> Self {
        if self < other { self } else { other }
    }

    #[inline]
    fn earliest(block: &[Self; BLOCK]) -> Self {
        let [a, b, c, d, e, f, g, h] = *block;
        let even = a.sooner(c).sooner(e.sooner(g));
        let odd = b.sooner(d).sooner(f.sooner(h));
        even.sooner(odd)
    }

    /// Bit `i` is set when `block[i]` is due at `now`.
    #[inline]
    fn due_mask(block: &[Self; BLOCK], now: Self) -> u64 {
        (0..BLOCK).fold(0, |mask, i| mask | u64::from(block[i] <= now) << i)
    }
}

/// A time base that a literal such as `0.5` can denote.
#[diagnostic::on_unimplemented(
    message = "a fraction is not a time in `{Self}`",
    label = "write a whole number here, or use `f64` time"
)]
#[doc(hidden)]
pub trait Fractional {
    fn from_fraction(literal: f64) -> Self;
}
