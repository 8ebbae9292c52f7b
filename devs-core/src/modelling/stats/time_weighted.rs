//! The mean of a level over time.

use std::fmt;

use crate::base::{Statistic, Time};

/// A level, such as the length of a queue, whose values count for as long as they last.
#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TimeWeighted {
    level: f64,
    /// When the level was set.
    since: f64,
    start: f64,
    /// The integral from `start` to `since`.
    area: f64,
    /// The highest level that has lasted for any time.
    peak: Option<f64>,
}

impl TimeWeighted {
    /// A level that has this value from time 0, or from the start of the model whose `#[statistics]` lists it.
    pub fn new(level: f64) -> Self {
        Self { level, ..Self::default() }
    }

    /// Gives the level a new value from `now` on.
    #[inline]
    pub fn set(&mut self, now: impl Time, level: f64) {
        let now = now.to_f64();
        if now > self.since {
            self.area += self.level * (now - self.since);
            self.peak = Some(self.max());
            self.since = now;
        }
        self.level = level;
    }

    /// The current value.
    pub fn level(&self) -> f64 {
        self.level
    }

    /// The mean up to `now`, which is not before the latest change.
    pub fn mean(&self, now: impl Time) -> f64 {
        let now = now.to_f64();
        (self.area + self.level * (now - self.since)) / (now - self.start)
    }

    /// The highest value. One that was replaced in the instant it was set does not count.
    pub fn max(&self) -> f64 {
        self.peak.map_or(self.level, |peak| peak.max(self.level))
    }
}

/// The current value stays.
impl Statistic for TimeWeighted {
    fn discard(&mut self, now: f64) {
        *self = Self { start: now, since: now, ..Self::new(self.level) };
    }

    /// Unless it has gathered something already, it counts from `now`.
    fn start_at(&mut self, now: f64) {
        if self.since == self.start {
            self.discard(now);
        }
    }
}

impl fmt::Debug for TimeWeighted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TimeWeighted").field("level", &self.level).finish_non_exhaustive()
    }
}
