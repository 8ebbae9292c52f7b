//! The stored form of a cell's timeline, which is that of format version 1 with one field more.

use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::timeline::Timeline;
use crate::base::{Clock, Time};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredTimeline<S, T> {
    pub state: S,
    pub coming: Vec<(T, S)>,
    /// When the rule was last asked, and what was coming before that instant.
    pub asked: Option<T>,
    pub came_before: Vec<(T, S)>,
    pub ta: T,
    pub at_once: Option<AtOnce<S>>,
}

/// What only a cell that changes at once has.
#[derive(Serialize, Deserialize)]
pub(super) struct AtOnce<S> {
    state: S,
    is_stale: bool,
}

impl<'a, S, T: Time> StoredTimeline<&'a S, T> {
    pub(super) fn of(timeline: &'a Timeline<S, T>) -> Self {
        let Timeline { shown, coming, last, is_answered, is_stale, .. } = timeline;
        Self {
            state: shown,
            coming: coming.from(0).collect(),
            asked: is_answered.then_some(*last),
            came_before: coming.before_answer().filter(|_| *is_answered).collect(),
            ta: timeline.ta(),
            at_once: timeline.taken().map(|state| AtOnce { state, is_stale: *is_stale }),
        }
    }
}

impl<S: PartialEq, T: Time> StoredTimeline<S, T> {
    pub(super) fn into_timeline<E: Error>(self) -> Result<Timeline<S, T>, E> {
        let Self { state, mut coming, asked, came_before, ta, at_once } = self;
        if !(ta >= T::ZERO && coming.is_sorted_by(|(earlier, _), (later, _)| earlier <= later)) {
            return Err(E::custom("the times of a cell are out of order"));
        }
        let mut timeline = Timeline::new(state);
        let first = coming.first().map(|(time, _)| *time);

        // In format version 1, `asked` may lie before the last transition. `ta` then does not fit it.
        let ta_from =
            |last| first.map_or(T::INFINITY, |time| Clock::new(last, T::ZERO, T::ZERO).until(time));
        let asked = asked.filter(|&asked| ta_from(asked) == ta);
        timeline.is_answered = asked.is_some();
        timeline.is_stale = asked.is_none() && ta == T::ZERO;
        timeline.last = asked.or(first.map(|time| time.since(ta))).unwrap_or(T::ZERO);

        // The latest answer is made again: it has cancelled some changes at the end, and added one at most.
        let mut added = Vec::new();
        let mut cancelled = 0;
        if timeline.is_answered {
            let kept =
                coming.iter().zip(&came_before).take_while(|(now, before)| now == before).count();
            // A state may be unequal to itself, as NaN is.
            let kept = kept.max(coming.len().saturating_sub(1)).min(came_before.len());
            added = coming.split_off(kept);
            cancelled = came_before.len() - kept;
            coming = came_before;
        }
        coming.into_iter().for_each(|(time, state)| timeline.coming.add(time, state));
        timeline.coming.confirm_answer();
        (0..cancelled).for_each(|_| timeline.coming.cancel_last());
        added.into_iter().for_each(|(time, state)| timeline.coming.add(time, state));

        if let Some(AtOnce { state, is_stale }) = at_once {
            timeline.coming.many().taken = Some(state);
            timeline.is_stale = is_stale;
        }
        Ok(timeline)
    }
}

impl<S: Serialize, T: Time + Serialize> Serialize for Timeline<S, T> {
    fn serialize<To: Serializer>(&self, to: To) -> Result<To::Ok, To::Error> {
        StoredTimeline::of(self).serialize(to)
    }
}

impl<'de, S: Deserialize<'de> + PartialEq, T: Time + Deserialize<'de>> Deserialize<'de>
    for Timeline<S, T>
{
    fn deserialize<From: Deserializer<'de>>(from: From) -> Result<Self, From::Error> {
        StoredTimeline::deserialize(from)?.into_timeline()
    }
}
