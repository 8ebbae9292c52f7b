//! The members of a collection that one worker has.

use std::sync::Arc;
use std::vec;
use std::vec::Vec;

use super::owners::Owners;

/// A member has an *index* in the whole collection, and a *place* among those of its worker.
#[derive(Clone, Debug)]
pub struct Share {
    first: usize,
    count: usize,
    /// `None` if the indices follow one another.
    scattered: Option<Arc<Scattered>>,
}

#[derive(Debug)]
struct Scattered {
    indices: Vec<u32>,
    /// For each 64 indices from the first on, a bit for those that are here, and how many are before them.
    words: Vec<(u64, u32)>,
}

impl Share {
    pub(crate) fn whole(len: usize) -> Self {
        Self { first: 0, count: len, scattered: None }
    }

    pub(crate) fn of(worker: usize, owners: &Owners) -> Self {
        let own = owners.runs().filter(|(run, owner)| *owner == worker && !run.is_empty());
        match &Vec::from_iter(own.map(|(run, _)| run))[..] {
            [] => Self::whole(0),
            [only] => Self { first: only.start, count: only.len(), scattered: None },
            runs @ [first, .., last] => {
                let indices =
                    Vec::from_iter(runs.iter().cloned().flatten().map(|index| index as u32));
                let mut words = vec![(0, 0); (last.end - first.start).div_ceil(64)];
                for (place, &index) in indices.iter().enumerate().rev() {
                    let offset = index as usize - first.start;
                    let (bits, before) = &mut words[offset / 64];
                    *bits |= 1 << (offset % 64);
                    *before = place as u32;
                }
                let count = indices.len();
                Self {
                    first: first.start,
                    count,
                    scattered: Some(Arc::new(Scattered { indices, words })),
                }
            }
        }
    }

    #[inline]
    pub(crate) fn index(&self, place: usize) -> usize {
        match &self.scattered {
            None => self.first + place,
            Some(scattered) => scattered.indices[place] as usize,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn place(&self, index: usize) -> Option<usize> {
        let offset = index.wrapping_sub(self.first);
        let Some(scattered) = &self.scattered else {
            return (offset < self.count).then_some(offset);
        };
        let &(bits, before) = scattered.words.get(offset / 64)?;
        let bit = 1 << (offset % 64);
        (bits & bit != 0).then(|| (before + (bits & (bit - 1)).count_ones()) as usize)
    }

    pub(crate) fn indices(&self) -> impl ExactSizeIterator<Item = usize> {
        (0..self.count).map(|place| self.index(place))
    }
}
