//! Values that are known by a small number.

use std::ops::{Index, IndexMut};
use std::vec::Vec;

/// Slots lie below this, so it can mean none, and the highest bit is left for a flag.
pub(crate) const NONE: u32 = u32::MAX >> 1;

/// A vector whose slots are used again. Unlike the crate of this name, it stores the order in which that
/// happens, so that a restored run hands out the same slots.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Slab<V> {
    values: Vec<V>,
    free: Vec<u32>,
}

impl<V> Slab<V> {
    pub(crate) const fn new() -> Self {
        Self { values: Vec::new(), free: Vec::new() }
    }

    #[inline]
    pub(crate) fn insert(&mut self, value: V) -> u32 {
        let Some(slot) = self.free.pop() else { return self.push(value) };
        self[slot] = value;
        slot
    }

    /// A free slot with the value that it had last, or else a new one.
    pub(crate) fn reuse_or(&mut self, make: impl FnOnce() -> V) -> u32 {
        self.free.pop().unwrap_or_else(|| self.push(make()))
    }

    #[cold]
    fn push(&mut self, value: V) -> u32 {
        let slot = self.values.len() as u32;
        assert!(slot < NONE, "there are 2³¹ events or holdings, and no more can be held");
        self.values.push(value);
        slot
    }

    /// Lets `slot` be used again. Its value stays until then, so the caller marks it as vacant.
    #[inline]
    pub(crate) fn free(&mut self, slot: u32) {
        self.free.push(slot);
    }

    /// How many slots are in use.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.values.len() - self.free.len()
    }

    #[inline]
    pub(crate) fn get(&self, slot: u32) -> Option<&V> {
        self.values.get(slot as usize)
    }

    /// Every slot, the vacant ones too.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, &V)> {
        (0..).zip(&self.values)
    }
}

impl<V> Index<u32> for Slab<V> {
    type Output = V;

    #[inline]
    fn index(&self, slot: u32) -> &V {
        &self.values[slot as usize]
    }
}

impl<V> IndexMut<u32> for Slab<V> {
    #[inline]
    fn index_mut(&mut self, slot: u32) -> &mut V {
        &mut self.values[slot as usize]
    }
}
