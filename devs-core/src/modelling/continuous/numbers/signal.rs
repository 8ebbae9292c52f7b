//! Polynomials of time.

use core::fmt;

use super::roots;
use crate::base::Explorable;

/// A continuous value as a message: a polynomial of the time since its arrival, which holds until the next
/// one arrives. A [`Link`](crate::Link) therefore delays the whole curve.
///
/// ```
/// let ramp = devs_core::continuous::Signal::polynomial([1.0, 0.5, 0.0, 0.0]);
/// assert_eq!(ramp.after(4.0).value(), 3.0);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
#[explore(crate = crate)]
pub struct Signal(pub(in crate::modelling::continuous) [f64; 4]);

impl Signal {
    /// A value that stays.
    #[inline]
    pub const fn constant(value: f64) -> Self {
        Self([value, 0.0, 0.0, 0.0])
    }

    /// The polynomial c₀ + c₁t + c₂t² + c₃t³.
    #[inline]
    pub const fn polynomial(coefficients: [f64; 4]) -> Self {
        Self(coefficients)
    }

    /// c₀ to c₃.
    #[inline]
    pub const fn coefficients(&self) -> [f64; 4] {
        self.0
    }

    /// The value on arrival.
    #[inline]
    pub const fn value(&self) -> f64 {
        self.0[0]
    }

    /// The same curve, as it goes on after `elapsed`.
    #[inline]
    #[must_use]
    pub fn after(&self, elapsed: f64) -> Self {
        let [c0, c1, c2, c3] = self.0;
        if self.is_line() {
            return Self([c0 + elapsed * c1, c1, 0.0, 0.0]);
        }
        Self([
            roots::value(self.0, elapsed),
            c1 + elapsed * (2.0 * c2 + elapsed * 3.0 * c3),
            c2 + elapsed * 3.0 * c3,
            c3,
        ])
    }

    /// Most are, and need less arithmetic.
    #[inline]
    pub(super) fn is_line(&self) -> bool {
        self.0[2].to_bits() | self.0[3].to_bits() == 0
    }

    #[inline]
    pub(in crate::modelling::continuous) fn is_finite(&self) -> bool {
        self.0.iter().fold(0.0, |sum, coefficient| sum + coefficient.abs()).is_finite()
    }
}

/// As a formula, such as `10.0 - 4.905 t²`.
impl fmt::Debug for Signal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0[0].fmt(f)?;
        for (coefficient, power) in self.0[1..].iter().zip(["t", "t²", "t³"]) {
            if *coefficient != 0.0 {
                f.write_str(if *coefficient < 0.0 { " - " } else { " + " })?;
                coefficient.abs().fmt(f)?;
                write!(f, " {power}")?;
            }
        }
        Ok(())
    }
}

/// A polynomial of the time since `since`.
#[derive(Clone, Copy, Debug, Default, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub(in crate::modelling::continuous) struct Trajectory {
    pub since: f64,
    pub signal: Signal,
}

impl Trajectory {
    #[inline]
    pub(in crate::modelling::continuous) fn from(&self, now: f64) -> Signal {
        self.signal.after(now - self.since)
    }

    #[inline]
    pub(in crate::modelling::continuous) fn move_to(&mut self, now: f64) {
        *self = Self { since: now, signal: self.from(now) };
    }
}
