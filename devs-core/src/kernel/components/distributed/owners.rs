//! Which worker has each member of a collection.

use core::ops::Range;
use std::vec::Vec;

/// Kept as runs of members with one owner, since every worker needs all of it.
#[derive(Debug, PartialEq, Eq, serde::Serialize)]
pub struct Owners {
    /// The end of each run, and its worker.
    runs: Vec<(u32, u32)>,
}

impl Owners {
    /// From the owner of each member in turn.
    pub(crate) fn new(owners: impl IntoIterator<Item = usize>) -> Self {
        let mut runs = Vec::<(u32, u32)>::new();
        for (end, owner) in (1..).zip(owners) {
            match runs.last_mut() {
                Some((last_end, worker)) if *worker as usize == owner => *last_end = end,
                _ => runs.push((end, owner as u32)),
            }
        }
        runs.shrink_to_fit();
        Self { runs }
    }

    /// One run for each worker, all about as long.
    pub(crate) fn blocks(len: usize, workers: usize) -> Self {
        let end =
            |worker: u32| (len as u64 * u64::from(worker + 1)).div_ceil(workers as u64) as u32;
        Self { runs: (0..workers as u32).map(|worker| (end(worker), worker)).collect() }
    }

    pub(crate) fn len(&self) -> usize {
        self.runs.last().map_or(0, |&(end, _)| end as usize)
    }

    #[inline]
    pub(crate) fn of(&self, member: usize) -> usize {
        self.runs[self.runs.partition_point(|&(end, _)| end as usize <= member)].1 as usize
    }

    /// Puts values in the order of their members, given each worker's in that order.
    pub(crate) fn interleave<V>(&self, shares: Vec<Vec<V>>) -> Vec<V> {
        let mut shares = Vec::from_iter(shares.into_iter().map(Vec::into_iter));
        let mut all = Vec::with_capacity(self.len());
        self.runs().for_each(|(run, worker)| all.extend(shares[worker].by_ref().take(run.len())));
        all
    }

    /// The members of each run, with their worker.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (Range<usize>, usize)> {
        self.runs.iter().scan(0, |start, &(end, worker)| {
            Some((core::mem::replace(start, end as usize)..end as usize, worker as usize))
        })
    }
}
