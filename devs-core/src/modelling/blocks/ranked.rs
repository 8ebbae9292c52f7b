//! Values that leave by rank, and among equals in the order of their coming.

use std::cmp::Ordering;
use std::collections::{BinaryHeap, VecDeque};
use std::vec::Vec;

/// An entry of a heap that gives the lowest rank first, and among equals the lowest number.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Ranked<R, V> {
    pub rank: R,
    pub number: u64,
    pub value: V,
}

impl<R: PartialOrd, V> Ord for Ranked<R, V> {
    fn cmp(&self, other: &Self) -> Ordering {
        // NaN goes last.
        let is_nan = |rank: &R| rank.partial_cmp(rank).is_none();
        let by_rank = other.rank.partial_cmp(&self.rank);
        let by_rank = by_rank.unwrap_or_else(|| is_nan(&other.rank).cmp(&is_nan(&self.rank)));
        by_rank.then(other.number.cmp(&self.number))
    }
}

impl<R: PartialOrd, V> PartialOrd for Ranked<R, V> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<R: PartialOrd, V> PartialEq for Ranked<R, V> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<R: PartialOrd, V> Eq for Ranked<R, V> {}

/// The entries in the order in which they would leave.
pub(super) fn in_order<'a, R: PartialOrd, V>(
    entries: impl IntoIterator<Item = &'a Ranked<R, V>>,
) -> Vec<&'a Ranked<R, V>> {
    let mut entries = Vec::from_iter(entries);
    entries.sort_unstable_by(|a, b| b.cmp(a));
    entries
}

/// A priority queue in which an entry that ranks last or first costs O(1), as all do first in or last in, first out.
#[derive(Clone)]
pub(super) struct Ranking<V> {
    /// In the order of their leaving.
    sorted: VecDeque<Ranked<f64, V>>,
    /// Those that fitted at neither end.
    others: BinaryHeap<Ranked<f64, V>>,
}

impl<V> Ranking<V> {
    pub(super) fn new() -> Self {
        Self { sorted: VecDeque::new(), others: BinaryHeap::new() }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.sorted.len() + self.others.len()
    }

    pub(super) fn in_order(&self) -> Vec<&Ranked<f64, V>> {
        in_order(self.sorted.iter().chain(&self.others))
    }

    /// `number` is higher than any before it.
    #[inline]
    pub(super) fn push(&mut self, rank: f64, number: u64, value: V) {
        if self.sorted.back().is_none_or(|last| last.rank <= rank) {
            self.sorted.push_back(Ranked { rank, number, value })
        } else {
            self.push_ahead(rank, number, value)
        }
    }

    #[inline(never)]
    fn push_ahead(&mut self, rank: f64, number: u64, value: V) {
        let entry = Ranked { rank, number, value };
        if self.sorted.front().is_some_and(|first| entry > *first) {
            self.sorted.push_front(entry)
        } else {
            self.others.push(entry)
        }
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<V> {
        if !self.others.is_empty() {
            self.bring_first_forward();
        }
        self.sorted.pop_front().map(|entry| entry.value)
    }

    #[inline(never)]
    fn bring_first_forward(&mut self) {
        if self.others.peek() > self.sorted.front()
            && let Some(first) = self.others.pop()
        {
            self.sorted.push_front(first);
        }
    }
}

/// It is stored as a list of its entries. Older files have them in any order.
#[cfg(feature = "serde")]
mod stored {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{BinaryHeap, Ranking};

    impl<V: Serialize> Serialize for Ranking<V> {
        fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
            self.in_order().serialize(to)
        }
    }

    impl<'de, V: Deserialize<'de>> Deserialize<'de> for Ranking<V> {
        fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            let sorted =
                BinaryHeap::deserialize(from)?.into_sorted_vec().into_iter().rev().collect();
            Ok(Self { sorted, ..Self::new() })
        }
    }
}
