//! The storage of one port's bag.

#[cfg(feature = "alloc")]
use alloc::{boxed::Box, vec::Vec};
use core::ops::Range;
use core::{fmt, hint, mem};

/// The bag of messages on one port.
///
/// It holds `RESERVE` messages inline. Past that it spills to the heap and keeps the room; without
/// the feature `alloc` the simulator reports [`PortFull`](crate::ErrorKind::PortFull).
#[derive(Clone)]
pub struct Port<T, const RESERVE: usize = 1> {
    /// The first slot doubles as the flag for "not empty".
    inline: [Option<T>; RESERVE],
    /// How many messages were sent, apart from the [uncounted](Self::UNCOUNTED) one.
    counted: u32,
    #[cfg(feature = "alloc")]
    spill: Spill<T>,
}

/// Slots past the inline ones. Boxed twice, so that a port which never spills pays one word.
#[cfg(feature = "alloc")]
type Spill<T> = Option<Box<Vec<Option<T>>>>;

impl<T, const RESERVE: usize> Port<T, RESERVE> {
    /// A port for one message does not count the first, which then touches nothing but its slot. A port for several is
    /// quicker if it counts them all.
    const UNCOUNTED: usize = (RESERVE == 1) as usize;

    /// An empty port.
    #[inline]
    pub const fn new() -> Self {
        const { assert!(RESERVE > 0, "a port reserves room for at least one message") };
        Self {
            inline: [const { None }; RESERVE],
            counted: 0,
            #[cfg(feature = "alloc")]
            spill: None,
        }
    }

    /// Adds a message to the bag.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn send(&mut self, message: T) {
        if RESERVE == 1 && self.is_empty() {
            self.inline[0] = Some(message);
            return;
        }
        let position = self.counted as usize + Self::UNCOUNTED;
        self.counted = self.counted.wrapping_add(1);
        // The slot is vacant, and forgetting says so to the optimizer.
        if RESERVE > 1 {
            if position < RESERVE {
                return mem::forget(self.inline[position].replace(message));
            }
            hint::cold_path();
        }
        match self.slot_mut(position) {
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

    /// Drops every message, and keeps the room.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn clear(&mut self) {
        self.inline[0] = None;
        let end = mem::take(&mut self.counted) as usize + Self::UNCOUNTED;
        // Messages without a destructor can stay: nothing reads past the count.
        if mem::needs_drop::<T>() {
            (1..end).for_each(|position| drop(self.take(position)));
        }
    }

    #[inline]
    pub(crate) fn has_spilled(&self) -> bool {
        self.counted as usize + Self::UNCOUNTED > RESERVE
    }

    /// One past the position of the last message of a bag that is not empty.
    #[inline]
    fn end(&self) -> usize {
        let sent = self.counted as usize + Self::UNCOUNTED;
        if cfg!(feature = "alloc") { sent } else { RESERVE.min(sent) }
    }

    /// How many messages were sent, if that is more than there was room for.
    #[inline]
    pub(crate) fn overflow(&self) -> Option<usize> {
        Some(self.counted as usize + Self::UNCOUNTED).filter(|&sent| sent > self.end())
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

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn take(&mut self, position: usize) -> Option<T> {
        self.slot_mut(position)?.take()
    }

    /// Exchanges two messages of the bag.
    pub(crate) fn swap(&mut self, first: usize, second: usize) {
        let mut moving = self.take(first);
        for position in [second, first] {
            if let Some(slot) = self.slot_mut(position).filter(|_| moving.is_some()) {
                moving = mem::replace(slot, moving);
            }
        }
    }

    /// Takes the first message and leaves the port empty. The others stay in their slots, to be
    /// taken from the positions that are returned.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn open(&mut self) -> (Option<T>, Range<usize>) {
        match self.inline[0].take() {
            Some(first) if RESERVE == 1 && self.counted == 0 => (Some(first), 1..1),
            Some(first) => {
                (Some(first), 1..mem::take(&mut self.counted) as usize + Self::UNCOUNTED)
            }
            None => (None, 1..1),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn slot_mut(&mut self, position: usize) -> Option<&mut Option<T>> {
        #[cfg(feature = "alloc")]
        if position >= RESERVE {
            return self.spill.as_mut()?.get_mut(position - RESERVE);
        }
        // A constant index lets a port on the stack live in registers.
        (position < RESERVE).then(|| &mut self.inline[if RESERVE == 1 { 0 } else { position }])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn swap_spill(&mut self, _other: &mut Self) {
        #[cfg(feature = "alloc")]
        mem::swap(&mut self.spill, &mut _other.spill);
    }

    /// Hands the spill over by value. A pointer to the port would pin it in memory.
    #[cfg(feature = "alloc")]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn grow(&mut self, message: T) {
        #[cold]
        #[inline(never)]
        fn push<T>(spill: Spill<T>, counted: u32, message: T) -> Spill<T> {
            assert!(counted != 0, "a port holds fewer than 2^32 messages");
            let mut spill = spill.unwrap_or_default();
            spill.push(Some(message));
            Some(spill)
        }
        let spill = push(self.spill.take(), self.counted, message);
        mem::forget(mem::replace(&mut self.spill, spill));
    }

    /// There is no room to be had: the message has been counted, and the kernel reports it.
    #[cfg(not(feature = "alloc"))]
    fn grow(&mut self, _: T) {}
}

#[cfg(feature = "alloc")]
impl<T> Port<T> {
    /// Puts the messages in the order of their keys, which all differ.
    pub(crate) fn sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        let Some(spill) = &mut self.spill else { return };
        let key = |slot: &Option<T>| slot.as_ref().map(&key);
        let rest = &mut spill[..self.counted as usize];
        rest.sort_unstable_by_key(key);
        let before_first = rest.partition_point(|slot| key(slot) < key(&self.inline[0]));
        if before_first > 0 {
            mem::swap(&mut self.inline[0], &mut rest[0]);
            rest[..before_first].rotate_left(1);
        }
    }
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

/// The messages of a [`Port`] or a [`Bag`](crate::Bag), by reference.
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
