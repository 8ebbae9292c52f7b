//! A first-in, first-out queue that mostly holds one value or none.

use std::collections::VecDeque;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Fifo<V> {
    /// It is there unless the queue is empty.
    first: Option<V>,
    rest: VecDeque<V>,
}

impl<V> Fifo<V> {
    pub(crate) const fn new() -> Self {
        Self { first: None, rest: VecDeque::new() }
    }

    #[inline]
    pub(crate) fn front(&self) -> Option<&V> {
        self.first.as_ref()
    }

    #[inline]
    pub(crate) fn back_mut(&mut self) -> Option<&mut V> {
        let first = self.first.as_mut()?;
        Some(self.rest.back_mut().unwrap_or(first))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn push_back(&mut self, value: V) {
        if self.first.is_none() {
            self.first = Some(value);
        } else {
            self.push_behind(value);
        }
    }

    #[cold]
    #[inline(never)]
    fn push_behind(&mut self, value: V) {
        self.rest.push_back(value);
    }

    pub(crate) fn push_front(&mut self, value: V) {
        if let Some(second) = self.first.replace(value) {
            self.rest.push_front(second);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn remove_front(&mut self) {
        self.first = None;
        if !self.rest.is_empty() {
            self.move_up();
        }
    }

    #[cold]
    #[inline(never)]
    fn move_up(&mut self) {
        self.first = self.rest.pop_front();
    }
}
