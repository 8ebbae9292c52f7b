//! `f64` as a time base.

use wide::f64x8;

use super::{Arithmetic, BLOCK, Fractional, Time};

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
