//! The entries of one stretch of time, and how they are sorted when that comes.

use alloc::vec::Vec;
use core::cmp::Reverse;
use core::mem;

use super::heap::Timed;

/// A bucket takes its room in chunks of this many entries, and gives them back for other buckets to use.
const CHUNK: usize = 32;

/// With more entries than this in one slice of a bucket, insertion would be a slow way to sort them.
const CROWD: u32 = 16;

#[derive(Clone)]
pub(super) struct Bucket<E> {
    filling: Vec<E>,
    full: Vec<Vec<E>>,
}

impl<E: Timed> Bucket<E> {
    pub(super) fn new() -> Self {
        Self { filling: Vec::new(), full: Vec::new() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.filling.is_empty()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &E> {
        self.full.iter().flatten().chain(&self.filling)
    }

    /// `spare` has empty chunks.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn push(&mut self, entry: E, spare: &mut Vec<Vec<E>>) {
        if self.filling.len() == self.filling.capacity() {
            self.take_chunk(spare);
        }
        self.filling.push(entry);
    }

    #[cold]
    #[inline(never)]
    fn take_chunk(&mut self, spare: &mut Vec<Vec<E>>) {
        let filled = mem::replace(&mut self.filling, spare.pop().unwrap_or_default());
        self.filling.reserve_exact(CHUNK);
        self.full.extend(Some(filled).filter(|filled| !filled.is_empty()));
    }

    /// Empties it into `chunks`.
    pub(super) fn give_up(&mut self, chunks: &mut Vec<Vec<E>>) {
        chunks.append(&mut self.full);
        chunks.extend(Some(mem::take(&mut self.filling)).filter(|filling| !filling.is_empty()));
    }
}

/// The entries of the bucket whose time has come, the earliest last. All are `Some`, but while they are sorted.
#[derive(Clone)]
pub(super) struct Sorted<E> {
    pub entries: Vec<Option<E>>,
    /// Kept for its capacity.
    ends: Vec<u32>,
}

impl<E: Timed> Sorted<E> {
    pub(super) fn new() -> Self {
        Self { entries: Vec::new(), ends: Vec::new() }
    }

    /// Empties `chunks`, whose keys span `width` bits from `start` on. A counting sort by slices of that span, of which
    /// there are more than entries, leaves little to put right.
    pub(super) fn fill(&mut self, chunks: &mut [Vec<E>], start: i64, width: u32) {
        let len: usize = chunks.iter().map(Vec::len).sum();
        let bits = width.min(len.ilog2() + 1);
        let last_slice = (1_usize << bits) - 1;
        let slice = |entry: &E| ((entry.key() - start) >> (width - bits)) as usize & last_slice;

        self.ends.clear();
        self.ends.resize(last_slice + 1, 0);
        let ends = &mut self.ends[..=last_slice];
        chunks.iter().for_each(|chunk| chunk.iter().for_each(|entry| ends[slice(entry)] += 1));
        let is_crowded = ends.iter().fold(0, |all, count| all | count) >= CROWD;
        let mut left = len as u32;
        for end in ends.iter_mut() {
            left -= mem::replace(end, left);
        }

        self.entries.resize_with(len, || None);
        let entries = &mut self.entries[..];
        for chunk in chunks {
            for entry in chunk.drain(..) {
                let end = &mut ends[slice(&entry)];
                *end -= 1;
                // The place is vacant, and forgetting says so to the optimizer.
                mem::forget(entries[*end as usize].replace(entry));
            }
        }
        if is_crowded {
            entries.sort_unstable_by_key(|entry| Reverse(key_of(entry)))
        } else {
            sort_by_insertion(entries)
        }
    }
}

#[inline]
pub(super) fn key_of<E: Timed>(entry: &Option<E>) -> i64 {
    entry.as_ref().map_or(i64::MAX, E::key)
}

fn sort_by_insertion<E: Timed>(entries: &mut [Option<E>]) {
    let mut earliest = i64::MAX;
    for place in 0..entries.len() {
        let Some(key) = entries[place].as_ref().map(E::key) else { return };
        if key <= earliest {
            earliest = key;
        } else {
            move_last_back(&mut entries[..=place], key);
        }
    }
}

#[inline]
fn move_last_back<E: Timed>(mut entries: &mut [Option<E>], key: i64) {
    while let [.., before, last] = entries
        && key_of(before) < key
    {
        mem::swap(before, last);
        let rest = entries.len() - 1;
        entries = &mut entries[..rest];
    }
}
