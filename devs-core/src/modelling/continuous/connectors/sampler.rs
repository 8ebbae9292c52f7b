//! The values of a signal at regular times.

use std::fmt;

use devs_macros::atomic;

use crate::base::{Clock, Deadline, Explorable};
use crate::kernel::traits::Atomic;
use crate::modelling::continuous::numbers::{Signal, Trajectory};

/// Sends the value of `signal` on `out` at each multiple of a period, once it has a signal.
///
/// ```
/// use devs_core::continuous::{PeriodicSampler, Signal};
/// use devs_core::testing::Trial;
///
/// let rising = Trial::parallel(PeriodicSampler::new(2.0)).input(0.0, |x| x.signal.send(Signal::polynomial([0.0, 1.0, 0.0, 0.0])));
/// assert_eq!(rising.run_until(3.0)?.on(|y| &y.out), [(0.0, 0.0), (2.0, 2.0)]);
/// # Ok::<(), devs_core::Error>(())
/// ```
#[atomic(crate = crate)]
#[inputs(signal: Signal)]
#[outputs(out: f64)]
#[derive(Clone, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct PeriodicSampler {
    period: f64,
    /// The multiple that is next. Counting keeps rounding from adding up.
    multiple: f64,
    signal: Option<Trajectory>,
    /// The time of the last transition.
    now: f64,
}

impl PeriodicSampler {
    /// A sampler with this period.
    ///
    /// # Panics
    ///
    /// Unless it is positive and finite.
    #[track_caller]
    pub fn new(period: f64) -> Self {
        assert!(
            period > 0.0 && period.is_finite(),
            "a period is positive and finite, and not {period}"
        );
        Self { period, multiple: 0.0, signal: None, now: 0.0 }
    }

    fn next(&self) -> f64 {
        self.signal.map_or(f64::INFINITY, |_| (self.multiple * self.period).max(self.now))
    }
}

impl Atomic for PeriodicSampler {
    fn start_at(&mut self, now: f64) {
        *self = Self { now, ..Self::new(self.period) };
    }

    fn ta(&self) -> f64 {
        Clock::new(self.now, 0.0, 0.0).until(self.next())
    }

    fn __deadline(&self) -> Option<f64> {
        Some(self.next())
    }

    fn output(&self, y: &mut Self::Outputs, clock: Clock) {
        y.out.extend(self.signal.map(|signal| signal.from(clock.now()).value()));
    }

    fn internal(&mut self, clock: Clock) {
        self.now = clock.now();
        self.multiple += 1.0;
    }

    fn external(&mut self, x: &mut Self::Inputs, clock: Clock) -> Deadline {
        self.now = clock.now();
        if self.signal.is_none() {
            self.multiple = (self.now / self.period).ceil();
        }
        if let Some(signal) = x.signal.drain().last() {
            self.signal = Some(Trajectory { since: self.now, signal });
        }
        Deadline::At(self.next())
    }
}

impl fmt::Debug for PeriodicSampler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PeriodicSampler").field("next", &self.next()).finish()
    }
}
