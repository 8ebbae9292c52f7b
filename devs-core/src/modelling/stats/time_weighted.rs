//! The mean of a level over time.

use std::cmp::Ordering;
use std::fmt;
use std::hint::cold_path;

use super::split_time::SplitTime;
use crate::base::{AnyTime, Explorable, StateVector, Statistic, Ticks, Time};
use crate::modelling::statistic_reads::note_read;

/// A level, such as the length of a queue, whose values count for as long as they last.
///
/// ```
/// let mut queue = devs_core::stats::TimeWeighted::new(0.0);
/// queue.set(3.0, 2.0);
/// assert_eq!(queue.mean(4.0), 0.5);
/// ```
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TimeWeighted {
    level: f64,
    /// When the level was set.
    since: f64,
    start: f64,
    /// The integral from `start` to `since`.
    area: f64,
    /// The highest level that has lasted for any time, or else NaN.
    #[cfg_attr(feature = "serde", serde(with = "stored_peak"))]
    peak: f64,
    /// The ticks that `since` has lost by rounding. Some files of format version 1 lack it.
    #[cfg_attr(feature = "serde", serde(default))]
    since_rest: i16,
    /// The ticks that `start` has lost by rounding. Some files of format version 1 lack it.
    #[cfg_attr(feature = "serde", serde(default))]
    start_rest: i16,
}

impl TimeWeighted {
    /// A level that has this value from time 0, or from the start of the model whose `#[statistics]` lists it.
    pub fn new(level: f64) -> Self {
        Self {
            level,
            since: 0.0,
            start: 0.0,
            area: 0.0,
            peak: f64::NAN,
            since_rest: 0,
            start_rest: 0,
        }
    }

    /// Gives the level a new value from `now` on.
    #[inline]
    pub fn set(&mut self, now: impl Time, level: f64) {
        if let AnyTime::Ticks(Ticks(SplitTime::ROUNDS_FROM..)) = now.into() {
            return self.set_exactly(SplitTime::of(now), level);
        }
        let now = now.to_f64();
        if now > self.since {
            self.area += self.level * (now - self.since);
            if self.peak.partial_cmp(&self.level).is_none_or(Ordering::is_lt) {
                cold_path();
                self.peak = self.max();
            }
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
        note_read();
        let now = SplitTime::of(now);
        (self.area + self.level * now.since(self.latest_change())) / now.since(self.start())
    }

    /// The highest value. One that was replaced in the instant it was set does not count.
    pub fn max(&self) -> f64 {
        note_read();
        self.peak.max(self.level)
    }

    #[cold]
    fn set_exactly(&mut self, now: SplitTime, level: f64) {
        let lasted = now.since(self.latest_change());
        if lasted > 0.0 {
            self.area += self.level * lasted;
            self.peak = self.max();
            self.since = now.nearest;
            self.since_rest = now.rest;
        }
        self.level = level;
    }

    fn start(&self) -> SplitTime {
        SplitTime { nearest: self.start, rest: self.start_rest }
    }

    fn latest_change(&self) -> SplitTime {
        SplitTime { nearest: self.since, rest: self.since_rest }
    }
}

impl Default for TimeWeighted {
    fn default() -> Self {
        Self::new(0.0)
    }
}

/// The current value stays.
impl Statistic for TimeWeighted {
    fn discard(&mut self, now: f64) {
        self.__discard_exactly_at(now.into());
    }

    /// Unless it has gathered something already, it counts from `now`.
    fn start_at(&mut self, now: f64) {
        self.__start_exactly_at(now.into());
    }

    fn __discard_exactly_at(&mut self, now: AnyTime) {
        let SplitTime { nearest, rest } = SplitTime::of(now);
        *self = Self {
            start: nearest,
            start_rest: rest,
            since: nearest,
            since_rest: rest,
            ..Self::new(self.level)
        };
    }

    fn __start_exactly_at(&mut self, now: AnyTime) {
        if self.since == self.start && self.since_rest == self.start_rest {
            self.__discard_exactly_at(now);
        }
    }
}

impl fmt::Debug for TimeWeighted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TimeWeighted").field("level", &self.level).finish_non_exhaustive()
    }
}

/// The peak is stored as an `Option`, which is slower to compare with.
#[cfg(feature = "serde")]
mod stored_peak {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(super) fn serialize<S: Serializer>(peak: &f64, serializer: S) -> Result<S::Ok, S::Error> {
        Some(*peak).filter(|peak| !peak.is_nan()).serialize(serializer)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
        Ok(Option::deserialize(deserializer)?.unwrap_or(f64::NAN))
    }
}

/// The level counts even in a search without statistics, since models act on it.
impl Explorable for TimeWeighted {
    fn describe(&self, state: &mut StateVector) {
        let Self { level, since, start, area, peak, since_rest, start_rest } = self;
        level.describe(state);
        state.statistic(|state| {
            (since, start, area, peak, since_rest, start_rest).describe(state);
            state.depends_on_now = true;
        });
    }
}
