//! The functions of `f64`, for a `Real`.

use num_dual::{Dual3_64, DualNum};

use super::real::{ANY_DEGREE, Real};

macro_rules! smooth {
    ($($function:ident)*) => {$(
        #[doc = concat!("As [`f64::", stringify!($function), "`].")]
        #[inline]
        #[must_use]
        pub fn $function(self) -> Self {
            self.through(f64::$function, |dual| dual.$function())
        }
    )*};
}

impl Real {
    smooth!(sqrt cbrt recip exp exp_m1 ln ln_1p log10 sin cos tan asin acos atan sinh cosh tanh);

    /// As [`f64::powi`].
    #[inline]
    #[must_use]
    pub fn powi(self, exponent: i32) -> Self {
        let power = self.through(|value| value.powi(exponent), |dual| dual.powi(exponent));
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
        let mut power = self.through(|value| value.powf(exponent), |dual| dual.powf(exponent));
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
