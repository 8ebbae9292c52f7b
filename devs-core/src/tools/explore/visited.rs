//! The states that have been seen, as 96 bits of their fingerprints.

use std::vec::Vec;

use hashbrown::hash_table::{Entry, HashTable};

use super::fingerprint::Fingerprint;

pub(super) const KEPT_BITS: i32 = 96;

/// A share of the states, which one thread looks up. The numbers of the states do not depend on how many
/// shards there are.
#[derive(Default)]
// So that two threads never write to one cache line.
#[repr(align(128))]
pub(super) struct Shard {
    table: HashTable<Seen>,
    /// The number in the whole search of each state here, in the order of their coming.
    numbers: Vec<u32>,
    /// For each state of the latest look-up, its place in `numbers`. A new one gets the next.
    answers: Vec<u32>,
    answered: usize,
}

struct Seen {
    low: u64,
    high: u32,
    place: u32,
}

/// Goes by the 32 bits that are not kept.
#[inline]
pub(super) fn shard_of(Fingerprint([_, high]): Fingerprint, shards: usize) -> usize {
    (((high >> 32) * shards as u64) >> 32) as usize
}

impl Shard {
    /// Enters these states. Its answers are then to be taken in the same order.
    pub(super) fn look_up(&mut self, states: impl Iterator<Item = Fingerprint>) {
        self.answers.clear();
        self.answered = 0;
        states.for_each(|Fingerprint([low, high])| {
            let high = high as u32;
            let place = self.table.len() as u32;
            let seen = match self.table.entry(
                low,
                |seen| seen.low == low && seen.high == high,
                |seen| seen.low,
            ) {
                Entry::Occupied(seen) => seen,
                Entry::Vacant(vacant) => vacant.insert(Seen { low, high, place }),
            };
            self.answers.push(seen.get().place);
        });
    }

    /// Whether the next state of the look-up is new. If so, it gets the number `unused`.
    #[inline]
    pub(super) fn is_next_new(&mut self, unused: u32) -> bool {
        let is_new = self.answers[self.answered] as usize == self.numbers.len();
        self.answered += 1;
        if is_new {
            self.numbers.push(unused);
        }
        is_new
    }

    /// The number of the state that was asked about last.
    #[inline]
    pub(super) fn latest_number(&self) -> u32 {
        self.numbers[self.answers[self.answered - 1] as usize]
    }
}
