//! The messages in flight, by time: a calendar queue whose buckets are sorted when their time comes.
//!
//! The coming stretch of time is cut into some √n *buckets*, and one more takes all that lies beyond. A new entry is
//! appended to its bucket, which touches little memory however many there are. The buckets are *opened* and sorted
//! in turn. An entry for one that is open already goes into a heap, and so does every entry while there are few. When
//! only the last bucket is left, the entries have doubled or the heap has taken many, a new stretch is laid out, which
//! reaches past half of them. So an entry costs O(1) on average, and O(log n) where times crowd together.
//!
//! It works on the keys of times, which rise with them.

use alloc::vec::Vec;

use super::bucket::{Bucket, Sorted, key_of};
use super::heap::{Heap, Timed};

/// So few entries all go into the heap.
const FEW: usize = 32;

/// How many keys are looked at to lay out a stretch.
const SAMPLE: usize = 63;

/// A stretch is up to this many times as long as the way from its start to the median key.
const REACH: u64 = 8;

/// Over this many keys an `f64` doubles. Further on, buckets of as many keys would span ever more time.
const BINADE: u64 = 1 << 52;

#[derive(Clone)]
pub(super) struct Calendar<E> {
    len: usize,
    /// With more entries than this, a new stretch is due.
    crowded: usize,
    /// The first key of the first bucket. Each spans `width` bits.
    start: i64,
    width: u32,
    buckets: Vec<Bucket<E>>,
    opened: usize,
    /// The last key of the open buckets.
    open_through: i64,
    sorted: Sorted<E>,
    late: Heap<E>,
    /// How many more entries the heap may take in this stretch.
    lates_left: usize,
    /// Chunks that are empty, and chunks that are being emptied.
    spare: Vec<Vec<E>>,
    moving: Vec<Vec<E>>,
}

impl<E: Timed> Calendar<E> {
    pub(super) fn new() -> Self {
        Self {
            len: 0,
            crowded: 2 * FEW,
            start: 0,
            width: 0,
            buckets: Vec::new(),
            opened: 0,
            open_through: i64::MAX,
            sorted: Sorted::new(),
            late: Heap(Vec::new()),
            lates_left: usize::MAX,
            spare: Vec::new(),
            moving: Vec::new(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// In any order.
    pub(super) fn iter(&self) -> impl Iterator<Item = &E> {
        self.sorted
            .entries
            .iter()
            .flatten()
            .chain(&self.late.0)
            .chain(self.buckets.iter().flat_map(Bucket::iter))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn insert(&mut self, entry: E) {
        self.file(entry);
        self.len += 1;
        if self.len > self.crowded {
            self.make_room();
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn file(&mut self, entry: E) {
        let key = entry.key();
        match &mut self.buckets[..] {
            [near @ .., beyond] if key > self.open_through => {
                let bucket = near.get_mut(((key - self.start) >> self.width) as usize);
                bucket.unwrap_or(beyond).push(entry, &mut self.spare);
            }
            _ => {
                self.late.push(entry);
                self.lates_left = self.lates_left.saturating_sub(1);
                if self.lates_left == 0 {
                    self.crowded = 0;
                }
            }
        }
    }

    /// The entry that is due at `now`, if it is plain that there is just one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn only_due(&self, now: i64) -> Option<&E> {
        match &self.sorted.entries[..] {
            [.., Some(second), Some(first)]
                if first.key() == now && second.key() > now && self.late.0.is_empty() =>
            {
                Some(first)
            }
            [] => self.late.0.first().filter(|first| {
                first.key() == now
                    && self.late.0.iter().skip(1).take(2).all(|other| other.key() > now)
            }),
            _ => None,
        }
    }

    /// Calls `each` with the entries that are due at `now`, in any order.
    pub(super) fn each_due(&self, now: i64, mut each: impl FnMut(&E)) {
        self.sorted
            .entries
            .iter()
            .rev()
            .flatten()
            .take_while(|entry| entry.key() <= now)
            .for_each(&mut each);
        self.late.each_through(now, &mut each);
    }

    /// Drops those entries, and returns the earliest key that is left, or `never`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn remove_due(&mut self, now: i64, never: i64) -> i64 {
        match &self.sorted.entries[..] {
            [.., Some(second), Some(first)]
                if first.key() == now && second.key() > now && self.late.0.is_empty() =>
            {
                let next = second.key();
                self.sorted.entries.pop();
                self.len -= 1;
                next
            }
            _ => self.remove_all_due(now).min(never),
        }
    }

    #[inline(never)]
    fn remove_all_due(&mut self, now: i64) -> i64 {
        let before = self.sorted.entries.len() + self.late.0.len();
        while self.sorted.entries.pop_if(|entry| key_of(entry) <= now).is_some() {}
        self.late.remove_through(now);
        self.len -= before - self.sorted.entries.len() - self.late.0.len();
        if self.sorted.entries.is_empty() && self.late.0.is_empty() {
            self.open_next();
        }
        self.sorted
            .entries
            .last()
            .map_or(i64::MAX, key_of)
            .min(self.late.0.first().map_or(i64::MAX, E::key))
    }

    /// Sees to it that the earliest entry is in an open bucket, and that all buckets are open if there is none.
    #[inline(never)]
    fn open_next(&mut self) {
        while self.sorted.entries.is_empty() && self.late.0.is_empty() {
            if self.len == 0 {
                return self.lay_out();
            }
            if self.opened + 1 >= self.buckets.len() {
                self.lay_out();
                continue;
            }
            let start = self.open_through + 1;
            self.open_through = self.open_through.saturating_add(1 << self.width);
            let bucket = &mut self.buckets[self.opened];
            self.opened += 1;
            if !bucket.is_empty() {
                bucket.give_up(&mut self.moving);
                self.sorted.fill(&mut self.moving, start, self.width);
                self.spare.append(&mut self.moving);
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn make_room(&mut self) {
        assert!(self.len <= u32::MAX as usize / 2, "a link holds at most 2^31 messages");
        self.lay_out();
        self.open_next();
    }

    /// Files all entries anew.
    fn lay_out(&mut self) {
        self.crowded = 2 * self.len.max(FEW);
        self.lates_left = if self.len > FEW { self.len } else { usize::MAX };
        if self.buckets.is_empty() && self.len <= FEW {
            return;
        }
        let mut count = 0;
        self.open_through = i64::MAX;
        if self.len > FEW {
            self.start = self.iter().fold(i64::MAX, |least, entry| least.min(entry.key()));
            self.open_through = self.start - 1;
            let to_median = (self.median() - self.start) as u64;
            let span = to_median.saturating_mul(REACH).min(BINADE).max(to_median + 1);
            self.width = span.div_ceil(2 * self.len.isqrt() as u64).next_power_of_two().ilog2();
            count = span.div_ceil(1 << self.width) as usize + 1;
        }
        self.buckets.iter_mut().for_each(|bucket| bucket.give_up(&mut self.moving));
        self.buckets.resize_with(count, Bucket::new);
        self.opened = 0;

        let mut loose = Bucket::new();
        self.sorted
            .entries
            .drain(..)
            .flatten()
            .chain(self.late.0.drain(..))
            .for_each(|entry| loose.push(entry, &mut self.spare));
        loose.give_up(&mut self.moving);
        while let Some(mut chunk) = self.moving.pop() {
            chunk.drain(..).for_each(|entry| self.file(entry));
            self.spare.push(chunk);
        }
    }

    /// That of some keys.
    fn median(&self) -> i64 {
        let mut keys = [0; SAMPLE];
        let sampled = self.iter().step_by(self.len.div_ceil(SAMPLE));
        let count = keys.iter_mut().zip(sampled).map(|(key, entry)| *key = entry.key()).count();
        keys[..count].sort_unstable();
        keys[count / 2]
    }
}
