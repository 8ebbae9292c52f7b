//! The priority queue of the scheduler's timers.

use std::collections::BinaryHeap;
use std::mem;

use super::queue::{Entry, FIRST_SWEEP};

/// A heap whose entries are cancelled as those of a [`Queue`](super::Queue) are.
///
/// A process whose timer has ended mostly sets another. So the place of the first stays empty until then,
/// and one walk through the heap both fills it and adds the new timer.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Timers {
    first: Option<Entry>,
    rest: BinaryHeap<Entry>,
    /// The length at which cancelled entries are next dropped.
    sweep_at: usize,
}

impl Timers {
    pub(crate) const fn new() -> Self {
        Self { first: None, rest: BinaryHeap::new(), sweep_at: FIRST_SWEEP }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn push(&mut self, mut entry: Entry, is_live: impl Fn(Entry) -> bool) {
        let Some(first) = &mut self.first else {
            if let Some(mut top) = self.rest.peek_mut()
                && top.precedes(entry)
            {
                mem::swap(&mut *top, &mut entry);
            }
            self.first = Some(entry);
            return;
        };
        if entry.precedes(*first) {
            mem::swap(first, &mut entry);
        }
        if self.rest.len() >= self.sweep_at {
            self.sweep(is_live);
        }
        self.rest.push(entry);
    }

    #[cold]
    fn sweep(&mut self, is_live: impl Fn(Entry) -> bool) {
        self.rest.retain(|&entry| is_live(entry));
        self.sweep_at = FIRST_SWEEP.max(2 * self.rest.len());
    }

    /// The first entry, live or not.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn peek(&mut self) -> Option<&Entry> {
        if self.first.is_none() {
            self.first = self.rest.pop();
        }
        self.first.as_ref()
    }

    /// Removes the entry that `peek` has just given.
    #[inline]
    pub(crate) fn remove_first(&mut self) {
        self.first = None;
    }

    /// Every entry, live or not, in no order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Entry> {
        self.first.iter().chain(&self.rest).copied()
    }
}
