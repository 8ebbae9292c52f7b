//! A knockout tournament among the blocks of an event list, for the earliest deadline.
//!
//! The nodes are numbered as in a heap: the final is 1, node `n` is played between `2n` and
//! `2n + 1`, and the blocks enter at `first_leaf`, a power of two. Each node keeps its winning
//! deadline and whose it is. So the next block is read off the final, and after one block has
//! changed every address on its way up is known at once, and the processor overlaps the loads.

use core::hint::select_unpredictable;

use super::storage::Storage;

/// A deadline as [`Arithmetic::key`](crate::time::Arithmetic::key) gives it, and its block. Where
/// several blocks have that deadline, the number is larger than any block's.
type Entry = (i64, usize);

#[derive(Clone)]
pub(super) struct Tournament<R: Storage> {
    winner: Entry,
    first_leaf: usize,
    /// Whether the matches are out of date, so that only the leaves and the winning key count.
    is_suspended: bool,
    // The entries of the nodes below the final. Node `n` has place `n - 2`, so that two rivals
    // differ in the lowest bit.
    keys: R::Chunks<i64, 2, 1>,
    blocks: R::Chunks<usize, 2, 1>,
}

#[inline]
fn play((key, block): Entry, (other_key, other_block): Entry, tied: usize) -> Entry {
    let winner = select_unpredictable(other_key < key, other_block, block);
    (key.min(other_key), select_unpredictable(other_key == key, tied, winner))
}

/// The place of the node above the one at `place`. That of the final is out of range.
#[inline]
fn above(place: usize) -> usize {
    (place / 2).wrapping_sub(1)
}

impl<R: Storage> Tournament<R> {
    /// A tournament in which every deadline is `never`.
    pub(super) fn new(len: usize, never: i64) -> Self {
        let first_leaf = len.next_power_of_two();
        let pairs = (first_leaf + len - 1) / 2;
        let mut blocks = R::chunks(pairs, usize::MAX);
        let leaves = blocks.as_flattened_mut().iter_mut().skip(first_leaf.saturating_sub(2));
        leaves.enumerate().for_each(|(block, leaf)| *leaf = block);
        Self {
            winner: (never, usize::MAX),
            first_leaf,
            is_suspended: false,
            keys: R::chunks(pairs, never),
            blocks,
        }
    }

    /// The block that has the earliest deadline, or a larger number than any if several have.
    #[inline]
    pub(super) fn winner(&self) -> usize {
        self.winner.1
    }

    #[inline]
    pub(super) fn earliest(&self) -> i64 {
        self.winner.0
    }

    /// Sets the earliest deadline where there are no blocks to play for it.
    #[inline]
    pub(super) fn declare(&mut self, key: i64) {
        self.winner.0 = key;
    }

    /// How many calls of [`replay`](Self::replay) cost as much as playing every match.
    pub(super) fn break_even(&self) -> usize {
        self.keys.len() / (self.first_leaf.ilog2() as usize + 3)
    }

    /// The first block that is due at `now`, given that one is.
    #[inline]
    pub(super) fn first_due(&self, now: i64) -> usize {
        if self.is_suspended { self.scan(0, now).unwrap_or(0) } else { self.first_under(1, now) }
    }

    /// The last block that is due at `now`, given that one is.
    pub(super) fn last_due(&self, now: i64) -> usize {
        if self.is_suspended {
            return self.leaves().iter().rposition(|&key| key <= now).unwrap_or(0);
        }
        let mut node = 1;
        while node < self.first_leaf {
            node = 2 * node + usize::from(self.is_due(2 * node + 1, now));
        }
        node - self.first_leaf
    }

    /// The first block that is due, from `block` on, which is not the very first.
    #[inline]
    pub(super) fn due_from(&self, block: usize, now: i64) -> Option<usize> {
        if self.is_suspended {
            return self.scan(block, now);
        }
        let mut node = self.first_leaf + block;
        while !node.is_power_of_two() {
            if self.is_due(node, now) {
                return Some(self.first_under(node, now));
            }
            // On to the largest subtree that starts just right of this one.
            node += 1;
            node >>= node.trailing_zeros();
        }
        None
    }

    #[inline]
    fn leaves(&self) -> &[i64] {
        &self.keys.as_flattened()[self.first_leaf - 2..]
    }

    #[inline]
    fn scan(&self, first: usize, now: i64) -> Option<usize> {
        Some(first + self.leaves().get(first..)?.iter().position(|&key| key <= now)?)
    }

    #[inline]
    fn first_under(&self, mut node: usize, now: i64) -> usize {
        while node < self.first_leaf {
            node = 2 * node + usize::from(!self.is_due(2 * node, now));
        }
        node - self.first_leaf
    }

    #[inline]
    fn is_due(&self, node: usize, now: i64) -> bool {
        self.keys.as_flattened().get(node - 2).is_some_and(|&key| key <= now)
    }

    /// Gives `block` the deadline `key`, and plays its matches up to the final. Not while
    /// suspended.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn replay(&mut self, block: usize, key: i64) {
        let mut place = self.first_leaf + block - 2;
        let mut winner = (key, block);
        let blocks = self.blocks[..self.keys.len()].as_flattened_mut();
        let keys = self.keys.as_flattened_mut();
        if keys[place] == key {
            return;
        }
        while place < keys.len() {
            (keys[place], blocks[place]) = winner;
            place ^= 1;
            winner = play(winner, (keys[place], blocks[place]), keys.len());
            place = above(place);
        }
        self.winner = winner;
    }

    /// Gives blocks from `first` on the deadlines `keys`, and plays no match.
    #[inline]
    pub(super) fn enter(&mut self, first: usize, keys: impl Iterator<Item = i64>) {
        let leaves = &mut self.keys.as_flattened_mut()[self.first_leaf + first - 2..];
        leaves.iter_mut().zip(keys).for_each(|(leaf, key)| *leaf = key);
    }

    /// Plays every match.
    #[inline]
    pub(super) fn resume(&mut self) {
        self.winner = play_all(&mut self.keys, &mut self.blocks);
        self.is_suspended = false;
    }

    /// Finds the earliest deadline and plays no match. While steps stay dense, none is needed.
    #[inline]
    pub(super) fn suspend(&mut self) {
        let earliest = self.leaves().iter().fold(i64::MAX, |earliest, &key| earliest.min(key));
        self.winner = (earliest, usize::MAX);
        self.is_suspended = true;
    }
}

#[inline(never)]
fn play_all(keys: &mut [[i64; 2]], blocks: &mut [[usize; 2]]) -> Entry {
    let blocks = &mut blocks[..keys.len()];
    let outcome =
        |[a, b]: [i64; 2], [of_a, of_b]: [usize; 2]| play((a, of_a), (b, of_b), usize::MAX);
    for pair in (1..keys.len()).rev() {
        let winner = outcome(keys[pair], blocks[pair]);
        (keys.as_flattened_mut()[pair - 1], blocks.as_flattened_mut()[pair - 1]) = winner;
    }
    outcome(keys[0], blocks[0])
}
