//! The number that equations compute with, and its arithmetic.

use core::fmt;
use core::iter::{Product, Sum};
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use num_dual::Dual3_64;

use super::outlook::watch;
use super::signal::Signal;

/// A number in an equation. It is used like an `f64`, and mixes with one. Beside its value it carries its first
/// three rates of change, by automatic differentiation.
///
/// A comparison also notes when its answer will change, and the equation is evaluated again at that time. So
/// `if`, `max` and `abs` switch exactly on time. To compare with an `f64`, put that on the right, and
/// likewise write `x.max(0.0)`.
///
/// ```
/// use devs_core::continuous::Real;
///
/// fn drag(velocity: Real) -> Real {
///     0.4 * velocity * velocity.abs()
/// }
/// assert_eq!(drag(Real::from(-5.0)).value(), -10.0);
/// ```
#[derive(Clone, Copy)]
pub struct Real {
    pub(super) dual: Dual3_64,
    /// As a polynomial of time. `ANY_DEGREE` stands for what is no polynomial.
    pub(super) degree: u8,
}

pub(super) const ANY_DEGREE: u8 = u8::MAX;

/// How far the argument of a function can move from `value`, without a surprise in the result.
pub(super) type Reach = fn(value: f64) -> f64;

/// For a function that has a pole or a root at 0.
pub(super) const SINGULAR_AT_ZERO: Reach = |value| 0.5 * value.abs();

impl Real {
    /// The value alone. An equation that computes with this loses the rates of change, and is then only
    /// as accurate as QSS1.
    #[inline]
    pub fn value(self) -> f64 {
        self.dual.re
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::modelling::continuous) fn of(signal: Signal) -> Self {
        let Signal([c0, c1, c2, c3]) = signal;
        let degree = if signal.is_line() { u8::from(c1 != 0.0) } else { 2 + u8::from(c3 != 0.0) };
        Self { dual: Dual3_64::new(c0, c1, 2.0 * c2, 6.0 * c3), degree }
    }

    /// Its Taylor polynomial.
    #[inline]
    pub(in crate::modelling::continuous) fn taylor(self) -> Signal {
        let Dual3_64 { re, v1, v2, v3, .. } = self.dual;
        if self.is_constant() {
            Signal::constant(re)
        } else {
            Signal([re, v1, 0.5 * v2, v3 * (1.0 / 6.0)])
        }
    }

    #[inline]
    pub(super) fn is_constant(self) -> bool {
        self.degree == 0
    }

    /// Notes that it is the argument of a function.
    #[inline]
    pub(super) fn watched(self, reach: Reach) -> Self {
        if !self.is_constant() {
            watch(self.taylor(), reach(self.value()));
        }
        self
    }

    /// Whether its Taylor polynomial is the whole of it.
    #[inline]
    pub(in crate::modelling::continuous) fn is_cubic(self) -> bool {
        self.degree <= 3
    }
}

/// A constant.
impl From<f64> for Real {
    #[inline]
    fn from(value: f64) -> Self {
        Self { dual: Dual3_64::from_re(value), degree: 0 }
    }
}

impl fmt::Debug for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.taylor().fmt(f)
    }
}

impl Neg for Real {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { dual: -self.dual, ..self }
    }
}

/// One operator, for two `Real`s and for an `f64` on either side. `$degree` gives the result's from theirs.
macro_rules! operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, $degree:expr, $reversed:expr) => {
        impl $Op for Real {
            type Output = Self;

            #[inline]
            fn $op(self, other: Self) -> Self {
                Self { dual: self.dual.$op(other.dual), degree: $degree(self, other) }
            }
        }

        impl $Op<f64> for Real {
            type Output = Self;

            #[inline]
            fn $op(self, other: f64) -> Self {
                Self { dual: self.dual.$op(other), ..self }
            }
        }

        impl $Op<Real> for f64 {
            type Output = Real;

            #[inline]
            fn $op(self, other: Real) -> Real {
                $reversed(self, other)
            }
        }

        impl $Assign for Real {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = (*self).$op(other);
            }
        }

        impl $Assign<f64> for Real {
            #[inline]
            fn $assign(&mut self, other: f64) {
                *self = (*self).$op(other);
            }
        }
    };
}

operator!(Add add, AddAssign add_assign, degree_of_sum, |left, right: Real| right + left);
operator!(Sub sub, SubAssign sub_assign, degree_of_sum, |left, right: Real| -right + left);
operator!(Mul mul, MulAssign mul_assign, degree_of_product, |left, right: Real| right * left);
operator!(Div div, DivAssign div_assign, degree_of_quotient, |left, right| Real::from(left) / right);

#[inline]
fn degree_of_sum(left: Real, right: Real) -> u8 {
    left.degree.max(right.degree)
}

#[inline]
fn degree_of_product(left: Real, right: Real) -> u8 {
    left.degree.saturating_add(right.degree)
}

#[inline]
fn degree_of_quotient(dividend: Real, divisor: Real) -> u8 {
    if divisor.watched(SINGULAR_AT_ZERO).is_constant() { dividend.degree } else { ANY_DEGREE }
}

impl Sum for Real {
    #[inline]
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::from(0.0), Add::add)
    }
}

impl Product for Real {
    #[inline]
    fn product<I: Iterator<Item = Self>>(factors: I) -> Self {
        factors.fold(Self::from(1.0), Mul::mul)
    }
}
