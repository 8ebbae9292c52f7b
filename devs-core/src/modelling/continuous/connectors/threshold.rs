//! A signal as a truth value.

use std::fmt;

use devs_macros::atomic;

use crate::base::{Clock, Deadline, Explorable};
use crate::kernel::traits::Atomic;
use crate::modelling::continuous::numbers::{Real, Signal, Trajectory, with_outlook};

/// Sends `true` on `above` when `signal` rises over an upper level, and `false` when it falls under a lower one.
/// On its first signal it sends whether that is over the upper level.
///
/// ```
/// use devs_core::continuous::{Signal, Threshold};
/// use devs_core::testing::Trial;
///
/// let rising = Trial::parallel(Threshold::new(1.0, 3.0)).input(0.0, |x| x.signal.send(Signal::polynomial([0.0, 1.0, 0.0, 0.0])));
/// assert_eq!(rising.run()?.on(|y| &y.above).last(), Some(&(3.0, true)));
/// # Ok::<(), devs_core::Error>(())
/// ```
#[atomic(crate = crate)]
#[inputs(signal: Signal)]
#[outputs(above: bool)]
#[derive(Clone, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct Threshold {
    low: f64,
    high: f64,
    signal: Trajectory,
    /// What it has sent last.
    sent: Option<bool>,
    unsent: Option<bool>,
    /// The time of the last transition.
    now: f64,
    next: f64,
}

impl Threshold {
    /// A threshold with these levels, which may be equal. A signal jumps by a quantum at each step of its
    /// integrator, so levels that are closer than that can be crossed back and forth.
    ///
    /// # Panics
    ///
    /// Unless `low` is at most `high`.
    #[track_caller]
    pub fn new(low: f64, high: f64) -> Self {
        assert!(
            low <= high,
            "the lower level must be at most the upper one, and these are {low} and {high}"
        );
        let signal = Trajectory::default();
        Self { low, high, signal, sent: None, unsent: None, now: 0.0, next: f64::INFINITY }
    }

    fn compare(&mut self, now: f64) {
        let signal = Real::of(self.signal.from(now));
        let (is_above, outlook) = with_outlook(now, || {
            if self.sent == Some(true) { signal >= self.low } else { signal > self.high }
        });
        self.unsent = Some(is_above).filter(|_| self.sent != Some(is_above));
        self.now = now;
        self.next = if self.unsent.is_some() { now } else { outlook.until };
    }
}

impl Atomic for Threshold {
    fn start_at(&mut self, now: f64) {
        *self = Self { now, ..Self::new(self.low, self.high) };
    }

    fn ta(&self) -> f64 {
        Clock::new(self.now, 0.0, 0.0).until(self.next)
    }

    fn __deadline(&self) -> Option<f64> {
        Some(self.next)
    }

    fn output(&self, y: &mut Self::Outputs, _: Clock) {
        y.above.extend(self.unsent);
    }

    fn internal(&mut self, clock: Clock) {
        self.sent = self.unsent.or(self.sent);
        self.compare(clock.now());
    }

    fn external(&mut self, x: &mut Self::Inputs, clock: Clock) -> Deadline {
        let Some(signal) = x.signal.drain().last() else { return Deadline::Ignore };
        self.signal = Trajectory { since: clock.now(), signal };
        self.compare(clock.now());
        Deadline::At(self.next)
    }

    fn failure(model: &Self) -> Option<impl fmt::Display> {
        let signal = model.signal.signal;
        (!signal.is_finite()).then(|| std::format!("the signal is {signal:?}"))
    }
}

impl fmt::Debug for Threshold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.unsent.or(self.sent) {
            None => "Waiting",
            Some(true) => "Above",
            Some(false) => "Below",
        })
    }
}
