//! The storage of one port's bag.

#[cfg(feature = "alloc")]
use alloc::{boxed::Box, vec::Vec};
use core::{fmt, mem};

use super::Bag;

/// The bag of messages on one port.
///
/// It holds `RESERVE` messages inline. Past that it spills to the heap and keeps the room; without
/// the feature `alloc` the simulator reports [`PortFull`](crate::ErrorKind::PortFull).
#[derive(Clone)]
pub struct Port<T, const RESERVE: usize = 1> {
    /// The first slot doubles as the flag for "not empty", so a lone message touches nothing else.
    inline: [Option<T>; RESERVE],
    /// How many messages were sent after the first.
    more: usize,
    /// Slots past the inline ones. Boxed twice, so that a port which never spills pays one word.
    #[cfg(feature = "alloc")]
    #[allow(clippy::box_collection)]
    spill: Option<Box<Vec<Option<T>>>>,
}

impl<T, const RESERVE: usize> Port<T, RESERVE> {
    /// An empty port.
    #[inline]
    pub const fn new() -> Self {
        const { assert!(RESERVE > 0, "a port reserves room for at least one message") };
        Self {
            inline: [const { None }; RESERVE],
            more: 0,
            #[cfg(feature = "alloc")]
            spill: None,
        }
    }

    /// Adds a message to the bag.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn send(&mut self, message: T) {
        if self.inline[0].is_none() {
            self.inline[0] = Some(message);
            return;
        }
        self.more += 1;
        match self.slot_mut(self.more) {
            // The slot is vacant, and forgetting says so to the optimizer.
            Some(slot) => mem::forget(slot.replace(message)),
            None => self.grow(message),
        }
    }

    /// How many messages the bag holds.
    #[inline]
    pub fn len(&self) -> usize {
        if self.is_empty() { 0 } else { self.end() }
    }

    /// Whether the bag is empty.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.inline[0].is_none()
    }

    /// The messages, in the order of their arrival.
    #[inline]
    pub fn iter(&self) -> Messages<'_, T, RESERVE> {
        self.iter_between(0, self.len())
    }

    /// Takes the messages out, in the order of their arrival.
    #[inline]
    pub fn drain(&mut self) -> Bag<'_, T, RESERVE> {
        Bag::new(self)
    }

    /// Drops every message, and keeps the room.
    #[inline]
    pub fn clear(&mut self) {
        self.inline[0] = None;
        let more = mem::take(&mut self.more);
        // Messages without a destructor can stay: nothing reads past `more`.
        if mem::needs_drop::<T>() {
            (1..=more).for_each(|position| drop(self.take(position)));
        }
    }

    /// One past the position of the last message of a bag that is not empty.
    #[inline]
    fn end(&self) -> usize {
        if cfg!(feature = "alloc") { self.more + 1 } else { RESERVE.min(self.more + 1) }
    }

    /// How many messages were sent, if that is more than there was room for.
    #[inline]
    pub(crate) fn overflow(&self) -> Option<usize> {
        (self.end() <= self.more).then_some(self.more + 1)
    }

    #[inline]
    pub(super) fn iter_between(&self, next: usize, end: usize) -> Messages<'_, T, RESERVE> {
        Messages { port: self, next, end }
    }

    #[inline]
    pub(crate) fn get(&self, position: usize) -> Option<&T> {
        #[cfg(feature = "alloc")]
        if position >= RESERVE {
            return self.spill.as_ref()?.get(position - RESERVE)?.as_ref();
        }
        self.inline.get(position)?.as_ref()
    }

    #[inline]
    pub(crate) fn take(&mut self, position: usize) -> Option<T> {
        self.slot_mut(position)?.take()
    }

    /// Takes the message after the one at `position`, and leaves the port empty after the last.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn take_after(&mut self, position: &mut usize) -> Option<T> {
        if *position == self.more {
            self.more = 0;
            return None;
        }
        *position += 1;
        self.take(*position)
    }

    /// Restates that the port is empty. A send that follows then compiles to a plain move.
    #[inline]
    pub(crate) fn assume_empty(&mut self) {
        debug_assert!(self.is_empty());
        mem::forget(self.inline[0].take());
        self.more = 0;
    }

    #[inline]
    pub(super) fn slot_mut(&mut self, position: usize) -> Option<&mut Option<T>> {
        #[cfg(feature = "alloc")]
        if position >= RESERVE {
            return self.spill.as_mut()?.get_mut(position - RESERVE);
        }
        self.inline.get_mut(position)
    }

    #[cfg(feature = "alloc")]
    #[cold]
    #[inline(never)]
    fn grow(&mut self, message: T) {
        self.spill.get_or_insert_default().push(Some(message));
    }

    /// There is no room to be had: `more` has counted the message, and the kernel reports it.
    #[cfg(not(feature = "alloc"))]
    fn grow(&mut self, _: T) {}
}

impl<T, const RESERVE: usize> Default for Port<T, RESERVE> {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}

impl<T: fmt::Debug, const RESERVE: usize> fmt::Debug for Port<T, RESERVE> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

impl<T, const RESERVE: usize> Extend<T> for Port<T, RESERVE> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, messages: I) {
        messages.into_iter().for_each(|message| self.send(message));
    }
}

impl<'a, T, const RESERVE: usize> IntoIterator for &'a Port<T, RESERVE> {
    type Item = &'a T;
    type IntoIter = Messages<'a, T, RESERVE>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// The messages of a [`Port`] or a [`Bag`], by reference.
#[derive(Clone, Debug)]
pub struct Messages<'a, T, const RESERVE: usize> {
    port: &'a Port<T, RESERVE>,
    next: usize,
    end: usize,
}

impl<'a, T, const RESERVE: usize> Iterator for Messages<'a, T, RESERVE> {
    type Item = &'a T;

    #[inline]
    fn next(&mut self) -> Option<&'a T> {
        if self.next == self.end {
            return None;
        }
        self.next += 1;
        self.port.get(self.next - 1)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.end - self.next, Some(self.end - self.next))
    }
}

impl<T, const RESERVE: usize> DoubleEndedIterator for Messages<'_, T, RESERVE> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        if self.next == self.end {
            return None;
        }
        self.end -= 1;
        self.port.get(self.end)
    }
}

impl<T, const RESERVE: usize> ExactSizeIterator for Messages<'_, T, RESERVE> {}
