//! Comparisons, which note when their answer will change.
//!
//! The answer is the one that holds just after the present time: at a root, the direction decides.

use core::cmp::Ordering;

use super::outlook::{OUTLOOK, Outlook};
use super::real::Real;
use super::roots::first_root;

/// The share of the clock's reading by which the time of a root may be off.
const INSTANT: f64 = 4.0 * f64::EPSILON;

impl Outlook {
    /// Ends it while the Taylor polynomial of `real` is still a good likeness, and gives that duration.
    #[inline]
    pub(in crate::modelling::continuous) fn trust(&mut self, real: Real) -> f64 {
        if real.is_cubic() {
            return f64::INFINITY;
        }
        // A series is far from diverging while each term is well below one before it.
        let [c0, c1, c2, c3] = real.taylor().0.map(f64::abs);
        let square = (c0 / c2).sqrt().max(c1 / c2);
        let cube = (c0 / c3).cbrt().max((c1 / c3).sqrt()).max(c2 / c3);
        let duration = 0.25 * square.min(cube);
        self.is_approximate = true;
        // Where the series starts with a higher term, that term says nothing.
        let duration = if duration > 0.0 { duration } else { f64::INFINITY };
        self.limit(duration);
        duration
    }

    #[inline]
    fn compare(&mut self, left: Real, right: Real) -> Option<Ordering> {
        if right.is_constant() && self.is_clock(left) {
            return self.compare_clock(right.value());
        }
        if left.is_constant() && self.is_clock(right) {
            return self.compare_clock(left.value()).map(Ordering::reverse);
        }
        let difference = left - right;
        let mut c = difference.taylor().0;
        // The values are rounded, and so is the time of a root.
        let instant = INSTANT * self.now;
        let rounding = 2.0 * f64::EPSILON * left.value().abs().min(right.value().abs())
            + instant * (c[1].abs() + instant * (c[2].abs() + instant * c[3].abs()));
        if c[0].abs() <= rounding && rounding.is_finite() {
            c[0] = 0.0;
        }

        let root = first_root(c);
        let trusted = self.trust(difference);
        // The root of a likeness is approached in stages, so as not to pass the true one.
        self.limit(if root > 1e-3 * trusted { 0.9 * root } else { root });
        c.into_iter().find(|term| *term != 0.0).unwrap_or(0.0).partial_cmp(&0.0)
    }

    #[inline]
    fn is_clock(&self, real: Real) -> bool {
        real.degree == 1 && real.value() == self.now && real.dual.v1 == 1.0
    }

    /// A time event is exact, so that it ties with the events of discrete models.
    fn compare_clock(&mut self, time: f64) -> Option<Ordering> {
        if self.now < time {
            self.until = self.until.min(time);
        }
        self.now.partial_cmp(&time).map(|order| order.then(Ordering::Greater))
    }
}

impl PartialOrd for Real {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let mut outlook = OUTLOOK.get();
        let (gap, slope) = (self.dual.re - other.dual.re, self.dual.v1 - other.dual.v1);
        let rounding =
            2.0 * f64::EPSILON * self.value().abs() + INSTANT * outlook.now * slope.abs();
        // This is the usual case of `compare`: two lines that are clearly apart, neither of which is the clock.
        if self.degree.max(other.degree) <= 1 && gap.abs() > rounding && slope.abs() != 1.0 {
            if gap * slope < 0.0 {
                outlook.limit(-gap / slope);
                OUTLOOK.set(outlook);
            }
            return Some(if gap < 0.0 { Ordering::Less } else { Ordering::Greater });
        }
        compare(*self, *other)
    }
}

#[inline(never)]
fn compare(left: Real, right: Real) -> Option<Ordering> {
    let mut outlook = OUTLOOK.get();
    let order = if left.is_constant() && right.is_constant() {
        left.value().partial_cmp(&right.value())
    } else {
        outlook.compare(left, right)
    };
    outlook.is_undefined |= order.is_none();
    OUTLOOK.set(outlook);
    order
}

/// Two are equal while they stay so, and not in the instant in which they cross.
impl PartialEq for Real {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

// There is none with the `f64` on the left. A second `PartialOrd` on `f64` would stop the compiler from
// inferring types in programs that have nothing to do with equations, as in `chance > stream.random()`.
impl PartialOrd<f64> for Real {
    #[inline]
    fn partial_cmp(&self, other: &f64) -> Option<Ordering> {
        self.partial_cmp(&Self::from(*other))
    }
}

impl PartialEq<f64> for Real {
    #[inline]
    fn eq(&self, other: &f64) -> bool {
        *self == Self::from(*other)
    }
}
