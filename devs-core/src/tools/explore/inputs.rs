//! The inputs that a search may give a model, and when.

use std::boxed::Box;
use std::ops::RangeInclusive;
use std::string::String;

use crate::base::{Explorable, Ticks};

/// When an input may come. It comes at most once in a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct When {
    least_gap: i64,
    /// `None` if it need never come.
    most_gap: Option<i64>,
    most_times: Option<u64>,
}

impl When {
    /// At any tick, or never.
    pub const fn anytime() -> Self {
        Self { least_gap: 0, most_gap: None, most_times: None }
    }

    /// Again and again, each time within these bounds of the time before, or of the start. If the upper one is
    /// `Ticks::INFINITY`, it need not come at all. A lower one of 0 lets it come at the start, but not twice in a tick.
    /// With [`limit(1)`](Self::limit) it comes just once, within these bounds.
    ///
    /// # Panics
    ///
    /// If the range is empty, begins below 0 or at infinity, or ends below 1.
    #[track_caller]
    pub fn every(gaps: RangeInclusive<Ticks>) -> Self {
        let (least, most) = gaps.into_inner();
        assert!(
            Ticks::ZERO <= least && least < Ticks::INFINITY && least <= most && most > Ticks::ZERO,
            "no input can come every {least} to {most} ticks"
        );
        Self {
            least_gap: least.0,
            most_gap: (most != Ticks::INFINITY).then_some(most.0),
            most_times: None,
        }
    }

    /// No more than this many times in a run.
    #[must_use]
    pub const fn limit(self, times: u64) -> Self {
        Self { most_times: Some(times), ..self }
    }

    /// The timer at the start of a run, unless the input never comes.
    pub(super) fn first(self) -> Option<InputTimer> {
        let timer = InputTimer {
            allowed_in: self.least_gap,
            due_in: self.most_gap,
            times_left: self.most_times,
        };
        Some(timer).filter(|timer| timer.times_left != Some(0))
    }

    /// The timer after the input has come, unless that was the last time.
    pub(super) fn after(self, timer: InputTimer) -> Option<InputTimer> {
        let most_times = timer.times_left.map(|left| left - 1);
        Self { least_gap: self.least_gap.max(1), most_times, ..self }.first()
    }
}

pub(super) struct Input<'a, X> {
    pub name: String,
    pub when: When,
    pub send: Box<dyn Fn(&mut X) + Sync + 'a>,
}

/// How it stands with an input that can still come, in ticks from now.
#[derive(Clone, Copy, Explorable)]
#[explore(crate = crate)]
pub(super) struct InputTimer {
    allowed_in: i64,
    due_in: Option<i64>,
    times_left: Option<u64>,
}

impl InputTimer {
    pub(super) fn is_allowed(self) -> bool {
        self.allowed_in == 0
    }

    /// How many ticks may pass before the input has its next chance. It is 0 if the input must come now.
    pub(super) fn longest_wait(self) -> i64 {
        if self.due_in == Some(0) { 0 } else { self.allowed_in.max(1) }
    }

    pub(super) fn pass(&mut self, ticks: i64) {
        self.allowed_in = (self.allowed_in - ticks).max(0);
        self.due_in = self.due_in.map(|due| due - ticks);
    }
}
