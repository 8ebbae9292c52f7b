//! A source of straight lines.

use std::collections::VecDeque;
use std::fmt;

use devs_macros::atomic;

use crate::base::{Clock, Explorable};
use crate::kernel::traits::Atomic;
use crate::modelling::continuous::numbers::Signal;

/// Sends on `out` the curve that joins some points by straight lines. It is level before the first point and
/// after the last, and two points of one time make a jump.
///
/// ```
/// # use devs_core::continuous::Piecewise;
/// let ramp = Piecewise::new([(0.0, 0.0), (10.0, 5.0)]);
/// let step = Piecewise::new([(2.0, 0.0), (2.0, 1.0)]);
/// ```
#[atomic(crate = crate)]
#[outputs(out: Signal)]
#[derive(Clone, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct Piecewise {
    /// Each piece that is still to be sent, with the time at which it begins.
    pieces: VecDeque<(f64, Signal)>,
    /// The time of the last transition, or of the start.
    since: f64,
}

impl Piecewise {
    /// The curve through these points, each a time on the clock and a value.
    ///
    /// # Panics
    ///
    /// If there is no point, a number is not finite, or a time is before the one ahead of it.
    #[track_caller]
    pub fn new(points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let mut pieces = VecDeque::<(f64, Signal)>::new();
        for (time, value) in points {
            assert!(
                time.is_finite() && value.is_finite(),
                "the point ({time}, {value}) is not finite"
            );
            match pieces.back_mut() {
                None => pieces.push_back((time.min(0.0), Signal::constant(value))),
                Some((before, _)) if time < *before => {
                    panic!("the point of time {time} follows that of {before}")
                }
                Some((before, _)) if time == *before => {}
                Some((before, piece)) => piece.0[1] = (value - piece.value()) / (time - *before),
            }
            pieces.push_back((time, Signal::constant(value)));
        }
        assert!(!pieces.is_empty(), "a curve needs a point");
        Self { pieces, since: 0.0 }
    }

    /// A value that stays.
    ///
    /// # Panics
    ///
    /// If it is not finite.
    #[track_caller]
    pub fn constant(value: f64) -> Self {
        Self::new([(0.0, value)])
    }

    fn begun(&self, now: f64) -> impl Iterator<Item = &(f64, Signal)> {
        self.pieces.iter().take_while(move |(time, _)| *time <= now)
    }
}

impl Atomic for Piecewise {
    fn start_at(&mut self, now: f64) {
        self.since = now;
    }

    fn ta(&self) -> f64 {
        let clock = Clock::new(self.since, 0.0, 0.0);
        self.pieces.front().map_or(f64::INFINITY, |(time, _)| clock.until(time.max(self.since)))
    }

    fn output(&self, y: &mut Self::Outputs, clock: Clock) {
        y.out.extend(
            self.begun(clock.now()).last().map(|(time, piece)| piece.after(clock.now() - time)),
        );
    }

    fn internal(&mut self, clock: Clock) {
        self.since = clock.now();
        self.pieces.drain(..self.begun(self.since).count());
    }
}

impl fmt::Debug for Piecewise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Piecewise").field("remaining", &self.pieces.len()).finish()
    }
}
