//! What the kernel and generated code ask of a time base.

use wide::f64x8;

use super::ticks::Ticks;

/// How many deadlines the event list compares at once.
pub(crate) const BLOCK: usize = 8;

/// What the kernel asks of a time base.
#[doc(hidden)]
pub trait Arithmetic: Copy + PartialOrd {
    /// The last instant at which an event can happen.
    const LATEST: Self;

    fn from_literal(whole: i64) -> Self;

    /// The deadline `ta` after `self`, unless `ta` is invalid or the sum overflows.
    fn deadline_after(self, ta: Self) -> Option<Self>;

    /// The same for a `ta` that is known not to be negative. It is infinite where the sum overflows.
    fn saturating_after(self, ta: Self) -> Self;

    /// The time from `earlier`, which is finite, to `self`.
    fn since(self, earlier: Self) -> Self;

    /// The time since `earlier`. It is exactly `ta` if that leads here, which a difference can miss by
    /// a rounding.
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

/// Below half the spacing of floats at `f64::MAX`, so adding less than this cannot overflow.
const HARMLESS: f64 = 1e290;

impl Arithmetic for f64 {
    const LATEST: Self = f64::MAX;

    #[inline]
    fn from_literal(whole: i64) -> Self {
        whole as f64
    }

    #[inline]
    fn deadline_after(self, ta: Self) -> Option<Self> {
        // As integers, negative numbers and NaN sort above every positive float, so that one
        // comparison passes all the everyday values.
        if ta.to_bits() < HARMLESS.to_bits() {
            return Some(self + ta);
        }
        if ta.to_bits() == f64::INFINITY.to_bits() {
            return Some(ta);
        }
        core::hint::cold_path();
        (ta >= 0.0 && (self + ta).is_finite()).then_some(self + ta)
    }

    #[inline]
    fn saturating_after(self, ta: Self) -> Self {
        self + ta
    }

    #[inline]
    fn since_timer_set(self, earlier: Self, ta: Self) -> Self {
        if earlier + ta == self { ta } else { self - earlier }
    }

    #[inline]
    fn since(self, earlier: Self) -> Self {
        self - earlier
    }

    fn just_before(self) -> Self {
        self.next_down()
    }

    #[inline]
    fn key(self) -> i64 {
        self.to_bits().cast_signed()
    }

    #[inline]
    fn from_key(key: i64) -> Self {
        Self::from_bits(key.cast_unsigned())
    }

    #[inline]
    fn due_mask(block: &[Self; BLOCK], now: Self) -> u64 {
        f64x8::from_array(*block).simd_le(f64x8::splat(now)).to_bitmask().into()
    }
}

impl Fractional for f64 {
    #[inline]
    fn from_fraction(literal: f64) -> Self {
        literal
    }
}

impl Arithmetic for Ticks {
    const LATEST: Self = Self(i64::MAX - 1);

    #[inline]
    fn from_literal(whole: i64) -> Self {
        Self(whole)
    }

    #[inline]
    fn deadline_after(self, ta: Self) -> Option<Self> {
        match ta {
            Self::INFINITY => Some(ta),
            Self(..0) => None,
            Self(count) => Self::finite(self.0.checked_add(count)),
        }
    }

    #[inline]
    fn saturating_after(self, ta: Self) -> Self {
        Self(self.0.saturating_add(ta.0))
    }

    #[inline]
    fn since(self, earlier: Self) -> Self {
        if self == Self::INFINITY { self } else { Self(self.0.saturating_sub(earlier.0)) }
    }

    fn just_before(self) -> Self {
        Self(self.0.saturating_sub(1))
    }

    #[inline]
    fn key(self) -> i64 {
        self.0
    }

    #[inline]
    fn from_key(key: i64) -> Self {
        Self(key)
    }
}
