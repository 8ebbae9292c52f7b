//! A port's messages, by value.

use core::{fmt, mem};

use super::port::{Messages, Port};

/// A port's messages, by value: what [`Port::drain`] returns, and what a rule `port[bag]` binds.
///
/// It is an iterator. Messages that it has not yielded are dropped with it.
pub struct Bag<'a, T, const RESERVE: usize = 1> {
    port: &'a mut Port<T, RESERVE>,
    next: usize,
    end: usize,
}

impl<T, const RESERVE: usize> Port<T, RESERVE> {
    /// Takes the messages out, in the order of their arrival.
    #[inline]
    pub fn drain(&mut self) -> Bag<'_, T, RESERVE> {
        Bag { next: 0, end: self.len(), port: self }
    }
}

impl<T, const RESERVE: usize> Bag<'_, T, RESERVE> {
    /// Whether no message is left.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.next == self.end
    }

    /// The messages that are left, by reference.
    #[inline]
    pub fn iter(&self) -> Messages<'_, T, RESERVE> {
        self.port.iter_between(self.next, self.end)
    }

    /// Undoes the latest `next`.
    #[inline]
    pub(crate) fn put_back(&mut self, message: T) {
        self.next -= 1;
        if let Some(slot) = self.port.slot_mut(self.next) {
            *slot = Some(message);
        }
    }

    /// Moves the messages that are left into a bag of their own.
    #[inline]
    pub(crate) fn split_off(&mut self) -> Bag<'_, T, RESERVE> {
        let next = mem::replace(&mut self.next, self.end);
        Bag { port: self.port, next, end: self.end }
    }
}

impl<T, const RESERVE: usize> Iterator for Bag<'_, T, RESERVE> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        if self.next == self.end {
            return None;
        }
        self.next += 1;
        self.port.take(self.next - 1)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.iter().size_hint()
    }
}

impl<T, const RESERVE: usize> ExactSizeIterator for Bag<'_, T, RESERVE> {}

impl<'a, T, const RESERVE: usize> IntoIterator for &'a Bag<'_, T, RESERVE> {
    type Item = &'a T;
    type IntoIter = Messages<'a, T, RESERVE>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T, const RESERVE: usize> Drop for Bag<'_, T, RESERVE> {
    #[inline]
    fn drop(&mut self) {
        self.port.clear();
    }
}

impl<T: fmt::Debug, const RESERVE: usize> fmt::Debug for Bag<'_, T, RESERVE> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}
