//! The functions of `f64`, for a `Real`.

use num_dual::{Dual3_64, DualNum};

use super::outlook::watch;
use super::real::{ANY_DEGREE, Reach, Real, SINGULAR_AT_ZERO};

/// For a function that changes everywhere at about the same pace.
const EVEN: Reach = |_| 0.5;
/// For one that is steep around 0, and flat far from it.
const STEEP_AT_ZERO: Reach = |value| 0.5 * value.abs().max(1.0);
/// For one that is flat far below 0 only.
const RISING: Reach = |value| 0.5 * (-value).max(1.0);

macro_rules! smooth {
    ($reach:expr => $($function:ident)*) => {$(
        #[doc = concat!("As [`f64::", stringify!($function), "`].")]
        #[inline]
        #[must_use]
        pub fn $function(self) -> Self {
            self.watched($reach).through(f64::$function, |dual| dual.$function())
        }
    )*};
}

impl Real {
    smooth!(SINGULAR_AT_ZERO => sqrt cbrt recip ln log10);
    smooth!(|value| SINGULAR_AT_ZERO(1.0 + value) => ln_1p);
    smooth!(RISING => exp exp_m1);
    smooth!(EVEN => sin cos tan asin acos sinh cosh);
    smooth!(STEEP_AT_ZERO => atan);

    /// As [`f64::tanh`].
    #[inline]
    #[must_use]
    pub fn tanh(self) -> Self {
        // From here on it is 1 to the last bit. Further out, num-dual would divide one infinity by another.
        const FLAT: f64 = 20.0;
        self.watched(STEEP_AT_ZERO).through(f64::tanh, |dual| {
            if dual.re.abs() > FLAT { Dual3_64::from_re(dual.re.signum()) } else { dual.tanh() }
        })
    }

    /// As [`f64::powi`].
    #[inline]
    #[must_use]
    pub fn powi(self, exponent: i32) -> Self {
        // The Taylor terms of a low power tell all about it.
        let base = if (0..=3).contains(&exponent) { self } else { self.watched(SINGULAR_AT_ZERO) };
        let power = base.through(|value| value.powi(exponent), |dual| dual.powi(exponent));
        match u8::try_from(exponent) {
            Ok(exponent) => Self { degree: self.degree.saturating_mul(exponent), ..power },
            Err(_) => power,
        }
    }

    /// As [`f64::powf`].
    #[inline]
    #[must_use]
    pub fn powf(self, exponent: impl Into<Self>) -> Self {
        let exponent = exponent.into();
        if !exponent.is_constant() {
            return (self.ln() * exponent).exp();
        }
        let exponent = exponent.value();
        let mut power = self
            .watched(SINGULAR_AT_ZERO)
            .through(|value| value.powf(exponent), |dual| dual.powf(exponent));
        // num-dual starts from the third derivative, so at 0 it loses the value and the first.
        if self.value() == 0.0 && !self.is_constant() {
            power.dual.re = 0.0_f64.powf(exponent);
            power.dual.v1 = exponent * 0.0_f64.powf(exponent - 1.0) * self.dual.v1;
        }
        power
    }

    /// As [`f64::atan2`]. Its jump at the negative x axis is no event.
    #[inline]
    #[must_use]
    pub fn atan2(self, x: impl Into<Self>) -> Self {
        let x = x.into();
        if self.is_constant() && x.is_constant() {
            return self.value().atan2(x.value()).into();
        }
        let reach = SINGULAR_AT_ZERO(self.value().hypot(x.value()));
        [self, x].into_iter().for_each(|coordinate| watch(coordinate.taylor(), reach));
        Self { dual: self.dual.atan2(x.dual), degree: ANY_DEGREE }
    }

    /// As [`f64::abs`].
    #[inline]
    #[must_use]
    pub fn abs(self) -> Self {
        if self < 0.0 { -self } else { self }
    }

    /// -1 below zero, 1 above it, and 0 while it stays there.
    #[inline]
    #[must_use]
    pub fn signum(self) -> Self {
        self.partial_cmp(&0.0).map_or(f64::NAN, |sign| f64::from(sign as i8)).into()
    }

    /// The greater of the two. Unlike [`f64::max`], it does not hide a NaN.
    #[inline]
    #[must_use]
    pub fn max(self, other: impl Into<Self>) -> Self {
        let other = other.into();
        if self < other || other.value().is_nan() { other } else { self }
    }

    /// The lesser of the two. Unlike [`f64::min`], it does not hide a NaN.
    #[inline]
    #[must_use]
    pub fn min(self, other: impl Into<Self>) -> Self {
        -(-self).max(-other.into())
    }

    /// As [`f64::clamp`].
    #[inline]
    #[must_use]
    pub fn clamp(self, low: impl Into<Self>, high: impl Into<Self>) -> Self {
        self.max(low).min(high)
    }

    /// As [`f64::floor`]. The result is a constant until the next whole number, so its
    /// [`value`](Self::value) can index a table.
    #[inline]
    #[must_use]
    pub fn floor(self) -> Self {
        let nearest = self.value().round();
        let floor = if self < nearest { nearest - 1.0 } else { nearest };
        // These are for their note of when the answer changes.
        let _ = (self < floor, self < floor + 1.0);
        floor.into()
    }

    /// As [`f64::rem_euclid`]. `time.rem_euclid(24.0)` is the time of day.
    #[inline]
    #[must_use]
    pub fn rem_euclid(self, period: f64) -> Self {
        self - (self / period.abs()).floor() * period.abs()
    }

    /// A constant is not differentiated, so that it may lie where the function has no derivative.
    #[inline]
    fn through(self, plain: impl Fn(f64) -> f64, dual: impl Fn(Dual3_64) -> Dual3_64) -> Self {
        if self.is_constant() {
            plain(self.value()).into()
        } else {
            Self { dual: dual(self.dual), degree: ANY_DEGREE }
        }
    }
}
