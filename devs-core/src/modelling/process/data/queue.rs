//! The priority queue under the event list and the waiting lines.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::hint::cold_path;
use std::vec::Vec;

/// A queue is not swept while it is shorter than this.
pub(super) const FIRST_SWEEP: usize = 64;

/// One who waits. Packed, since a waiting process has two of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(Rust, packed(4))]
pub(crate) struct Entry {
    /// A time or a priority. The lowest comes first.
    pub key: i64,
    /// Settles ties, and lets the owner tell whether it still means this entry.
    pub order: u64,
    /// A slot in the caller's table.
    pub owner: u32,
}

impl Entry {
    #[inline]
    pub(crate) fn precedes(self, other: Self) -> bool {
        if self.key == other.key { self.order < other.order } else { self.key < other.key }
    }

    #[inline]
    fn rank(self) -> i128 {
        i128::from(self.key) << 64 | i128::from(self.order)
    }
}

/// The first is the greatest, as a `BinaryHeap` needs.
impl Ord for Entry {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.rank().cmp(&self.rank())
    }
}

impl PartialOrd for Entry {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Entries by key and order.
///
/// To cancel one, its owner merely disowns it, which the callers' `is_live` tells. It is dropped when it
/// comes first, or in a sweep each time that the queue has doubled.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Queue {
    /// Entries that came in their own order, as all of a first-come line do.
    sorted: Vec<Entry>,
    /// How many of those have left. A sweep makes their room free.
    gone: usize,
    /// The other entries.
    heap: BinaryHeap<Entry>,
    /// The length of either at which cancelled entries are next dropped.
    sweep_at: usize,
}

impl Queue {
    pub(crate) const fn new() -> Self {
        Self { sorted: Vec::new(), gone: 0, heap: BinaryHeap::new(), sweep_at: FIRST_SWEEP }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn push(&mut self, entry: Entry, is_live: impl Fn(Entry) -> bool) {
        if self.sorted.last().is_some_and(|&last| entry.precedes(last)) {
            return self.push_out_of_order(entry, is_live);
        }
        if self.sorted.len() >= self.sweep_at {
            self.sweep(is_live);
        }
        self.sorted.push(entry);
    }

    #[inline(never)]
    fn push_out_of_order(&mut self, entry: Entry, is_live: impl Fn(Entry) -> bool) {
        if self.gone == self.sorted.len() {
            self.gone = 0;
            self.sorted.clear();
            return self.sorted.push(entry);
        }
        if self.heap.len() >= self.sweep_at {
            self.sweep(is_live);
        }
        self.heap.push(entry);
    }

    #[cold]
    fn sweep(&mut self, is_live: impl Fn(Entry) -> bool) {
        self.sorted.drain(..self.gone);
        self.gone = 0;
        self.sorted.retain(|&entry| is_live(entry));
        self.heap.retain(|&entry| is_live(entry));
        self.sweep_at = FIRST_SWEEP.max(2 * (self.sorted.len() + self.heap.len()));
    }

    /// The first entry, live or not.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn peek(&self) -> Option<Entry> {
        if self.heap_is_first() {
            return self.heap.peek().copied();
        }
        self.sorted.get(self.gone).copied()
    }

    /// Removes the first entry, live or not. There must be one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn remove_first(&mut self) {
        if self.heap_is_first() {
            self.heap.pop();
        } else {
            self.gone += 1;
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn heap_is_first(&self) -> bool {
        let Some(top) = self.heap.peek() else { return false };
        cold_path();
        self.sorted.get(self.gone).is_none_or(|&front| top.precedes(front))
    }

    /// The first live entry. Those before it are dropped.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn first(&mut self, is_live: impl Fn(Entry) -> bool) -> Option<Entry> {
        let first = self.peek()?;
        if is_live(first) { Some(first) } else { self.first_after_cancelled(is_live) }
    }

    #[cold]
    #[inline(never)]
    fn first_after_cancelled(&mut self, is_live: impl Fn(Entry) -> bool) -> Option<Entry> {
        loop {
            self.remove_first();
            let first = self.peek()?;
            if is_live(first) {
                return Some(first);
            }
        }
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.sorted.clear();
        self.gone = 0;
        self.heap.clear();
        self.sweep_at = FIRST_SWEEP;
    }

    /// Every entry, live or not, in no order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Entry> {
        self.sorted.iter().skip(self.gone).chain(&self.heap).copied()
    }
}

/// The entries in the order in which they would leave a queue.
pub(crate) fn in_order(entries: impl Iterator<Item = Entry>) -> impl Iterator<Item = Entry> {
    let mut entries = Vec::from_iter(entries);
    entries.sort_unstable_by(|a, b| b.cmp(a));
    entries.into_iter()
}
