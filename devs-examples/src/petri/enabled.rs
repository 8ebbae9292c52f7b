//! The transitions that can fire. They are kept up to date, so that a firing costs no more in a larger net.

use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

use super::net::Net;

const WORD: usize = u64::BITS as usize;

/// A bit for each transition. A search clones it for each firing, so a small one stays off the heap.
#[derive(Serialize, Deserialize)]
pub(super) struct Enabled {
    words: SmallVec<[u64; 2]>,
    count: usize,
}

impl Enabled {
    pub(super) fn new(net: &Net, marking: &[u32]) -> Self {
        let words = smallvec![0; net.transitions.len().div_ceil(WORD)];
        let mut enabled = Self { words, count: 0 };
        for (index, transition) in net.transitions.iter().enumerate() {
            enabled.set(index, transition.is_enabled(marking));
        }
        enabled
    }

    /// Looks again at the transitions that take from `place`.
    #[inline]
    pub(super) fn review(&mut self, place: usize, net: &Net, marking: &[u32]) {
        for &taker in &net.takers[place] {
            self.set(taker, net.transitions[taker].is_enabled(marking));
        }
    }

    #[inline]
    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// The enabled transition that has `earlier` such transitions before it.
    #[inline]
    pub(super) fn nth(&self, mut earlier: usize) -> usize {
        for (index, &word) in self.words.iter().enumerate() {
            let mut rest = word;
            while rest != 0 {
                if earlier == 0 {
                    return index * WORD + rest.trailing_zeros() as usize;
                }
                earlier -= 1;
                rest &= rest - 1;
            }
        }
        panic!("fewer transitions are enabled")
    }

    #[inline]
    fn set(&mut self, transition: usize, is_enabled: bool) {
        let word = &mut self.words[transition / WORD];
        let bit = 1 << (transition % WORD);
        if (*word & bit != 0) != is_enabled {
            *word ^= bit;
            self.count = if is_enabled { self.count + 1 } else { self.count - 1 };
        }
    }
}

/// The derived one would copy the words one by one.
impl Clone for Enabled {
    #[inline]
    fn clone(&self) -> Self {
        Self { words: SmallVec::from_slice(&self.words), count: self.count }
    }
}
