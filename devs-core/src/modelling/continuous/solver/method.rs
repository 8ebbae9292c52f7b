//! The methods of quantization, and the size of a quantum.

use crate::base::Explorable;
use crate::modelling::continuous::numbers::Signal;

/// How an [`Integrator`](crate::continuous::Integrator) approximates its variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
#[non_exhaustive]
pub enum Method {
    /// By constants. The steps grow as 1/q with the quantum q.
    Qss1,
    /// By straight lines. The steps grow as 1/√q.
    Qss2,
    /// By parabolas. The steps grow as 1/∛q.
    Qss3,
    /// By constants, and linearly implicit, for stiff systems.
    Liqss1,
    /// By straight lines, and linearly implicit, for stiff systems.
    Liqss2,
}

impl Method {
    /// The degree of x.
    #[inline]
    pub(super) fn order(self) -> usize {
        match self {
            Self::Qss1 | Self::Liqss1 => 1,
            Self::Qss2 | Self::Liqss2 => 2,
            Self::Qss3 => 3,
        }
    }

    #[inline]
    pub(super) fn is_implicit(self) -> bool {
        matches!(self, Self::Liqss1 | Self::Liqss2)
    }

    /// The q that starts as `x` does.
    #[inline]
    pub(super) fn explicit(self, x: Signal) -> Signal {
        Signal(core::array::from_fn(|power| if power < self.order() { x.0[power] } else { 0.0 }))
    }

    /// The q of LIQSS (Migoni, Kofman and Cellier), which is chosen for where x is going.
    ///
    /// The derivative is taken to be a·q + u(t), where `a` is not positive. If the q at which x would run parallel
    /// lies within a quantum, that is the one. Else q starts a quantum away, and x comes to meet it.
    #[inline]
    pub(super) fn implicit(self, x: Signal, old_q: Signal, a: f64, quantum: f64) -> Quantized {
        let Signal([x0, x1, x2, _]) = x;
        // The slope of x, if q were x.
        let slope = x1 + a * (x0 - old_q.0[0]);
        if self.order() == 1 {
            let lead = if slope.abs() < -a * quantum { -slope / a } else { quantum * sign(slope) };
            return Quantized::lagging(Signal::constant(x0 + lead), -lead);
        }
        // Its second derivative, likewise.
        let bend = 2.0 * x2 + a * (slope - old_q.0[1]);
        if bend.abs() <= a * a * quantum {
            let lag = if bend == 0.0 { 0.0 } else { bend / (a * a) };
            return Quantized::lagging(Signal([x0 - lag, slope - a * lag, 0.0, 0.0]), lag);
        }
        // As published, x only touches q, and so lies on one side of it. Here x - q is to be lag·(1 - 6s + 6s²)
        // with s = rate·t, whose mean is 0. That makes the steps longer and the error smaller.
        let lag = quantum * sign(bend);
        let rate = (3.0 * a + (12.0 * bend / lag - 3.0 * a * a).sqrt()) / 12.0;
        let q = Signal([x0 - lag, slope - a * lag + 6.0 * lag * rate, 0.0, 0.0]);
        Quantized { q, centre: 0.25 * lag, duration: rate.abs().recip() }
    }
}

/// A new q.
pub(super) struct Quantized {
    pub q: Signal,
    /// The middle of the values that x - q is to take.
    pub centre: f64,
    /// How long it is meant for.
    pub duration: f64,
}

impl Quantized {
    #[inline]
    fn lagging(q: Signal, lag: f64) -> Self {
        Self { q, centre: lag, duration: f64::INFINITY }
    }
}

#[inline]
fn sign(value: f64) -> f64 {
    if value == 0.0 { 0.0 } else { value.signum() }
}

/// How far a variable may move from what the equations see of it. The error is in proportion to this.
///
/// ```
/// # use devs_core::continuous::Quantum;
/// // A thousandth of the value, and at least a millionth.
/// let quantum = Quantum::absolute(1e-6).relative(1e-3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct Quantum {
    absolute: f64,
    relative: f64,
}

impl Quantum {
    /// The same for every value.
    ///
    /// # Panics
    ///
    /// Unless it is positive and finite.
    #[track_caller]
    pub fn absolute(absolute: f64) -> Self {
        assert!(
            absolute > 0.0 && absolute.is_finite(),
            "a quantum is positive and finite, and not {absolute}"
        );
        Self { absolute, relative: 0.0 }
    }

    /// This share of the value, wherever that is more than the absolute quantum.
    ///
    /// # Panics
    ///
    /// Unless it is at least 0 and below 1.
    #[must_use]
    #[track_caller]
    pub fn relative(self, relative: f64) -> Self {
        assert!(
            (0.0..1.0).contains(&relative),
            "a relative quantum is at least 0 and below 1, and not {relative}"
        );
        Self { relative, ..self }
    }

    #[inline]
    pub(super) fn at(self, value: f64) -> f64 {
        // A smaller share would be lost in rounding.
        const LEAST_SHARE: f64 = 16.0 * f64::EPSILON;
        self.absolute.max(self.relative.max(LEAST_SHARE) * value.abs())
    }
}
