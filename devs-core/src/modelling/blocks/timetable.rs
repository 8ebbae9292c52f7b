//! Jobs that leave at known times.

use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::vec::Vec;

use super::ranked::{Ranked, in_order};
use crate::base::{Explorable, StateVector, Time};

/// λ has to read all the jobs that leave next, which a heap does not show. So those lie on top of a
/// stack, where an even earlier job can cover them. No job moves more than once.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Timetable<J, T: Time> {
    /// Times fall towards the top. Jobs of one time lie in the order of their entry.
    soon: Vec<(T, J)>,
    /// All later than the top of `soon`.
    later: BinaryHeap<Ranked<T, J>>,
    entered: u64,
}

impl<J, T: Time> Timetable<J, T> {
    pub(super) fn new() -> Self {
        Self { soon: Vec::new(), later: BinaryHeap::new(), entered: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.soon.len() + self.later.len()
    }

    pub(super) fn next(&self) -> Option<T> {
        self.soon.last().map(|(time, _)| *time)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn enter(&mut self, time: T, job: J) {
        self.entered += 1;
        if self.next().is_some_and(|next| time > next) {
            self.enter_later(time, job);
        } else {
            self.soon.push((time, job));
        }
    }

    #[inline(never)]
    fn enter_later(&mut self, time: T, job: J) {
        self.later.push(Ranked { rank: time, number: self.entered, value: job });
    }

    pub(super) fn due(&self, now: T) -> impl Iterator<Item = &J> {
        self.soon[self.first_due(now)..].iter().map(|(_, job)| job)
    }

    #[inline]
    pub(super) fn drop_due(&mut self, now: T) {
        while self.soon.pop_if(|(time, _)| *time <= now).is_some() {}
        if !self.later.is_empty() {
            self.bring_forward();
        }
    }

    #[inline(never)]
    fn bring_forward(&mut self) {
        while let Some(first) = self.later.peek_mut()
            && self.soon.last().is_none_or(|(next, _)| first.rank <= *next)
        {
            let Ranked { rank, value, .. } = PeekMut::pop(first);
            self.soon.push((rank, value));
        }
    }

    fn first_due(&self, now: T) -> usize {
        self.soon.len() - self.soon.iter().rev().take_while(|(time, _)| *time <= now).count()
    }
}

impl<J: Explorable, T: Time> Explorable for Timetable<J, T> {
    fn describe(&self, state: &mut StateVector) {
        let soon = self.soon.iter().map(|(time, job)| (*time, job));
        let later = in_order(&self.later).into_iter().map(|entry| (entry.rank, &entry.value));
        self.soon.len().describe(state);
        state.list(soon.chain(later), |(time, job), state| {
            state.instant(time);
            job.describe(state);
        });
    }
}
