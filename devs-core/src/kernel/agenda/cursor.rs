//! The search for the members that are due.

use core::mem;

use super::{Agenda, BLOCK, GROUP, Room};
use crate::Time;

/// A place in the search, which meets members in the order of their indices.
#[derive(Clone, Copy)]
pub struct Cursor {
    /// The index that bit 0 of `due` stands for.
    base: usize,
    /// The members of the current group that are still to come.
    due: u64,
    /// The subtrees that are still to come: a stack with one byte for each level above the group.
    pending: u64,
}

impl Cursor {
    /// A cursor over one member or none.
    #[inline]
    pub fn over(member: Option<usize>) -> Self {
        Self { base: member.unwrap_or(0), due: member.is_some().into(), pending: 0 }
    }

    /// The member of a cursor that was made by [`over`](Self::over).
    #[inline]
    pub fn take_only(&mut self) -> Option<usize> {
        (mem::take(&mut self.due) != 0).then_some(self.base)
    }

    #[inline]
    fn pop(&mut self) -> usize {
        let member = self.base + self.due.trailing_zeros() as usize;
        self.due &= self.due - 1;
        member
    }
}

impl<T: Time, R: Room> Agenda<T, R> {
    /// Starts a search for the members that are due at `now`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn due(&self, now: T) -> Cursor {
        if self.earliest > now {
            Cursor::over(None)
        } else if self.has_tree() {
            self.descend(0, 0, now)
        } else {
            Cursor { base: 0, due: T::due_mask(&self.few, now), pending: 0 }
        }
    }

    #[inline]
    pub fn next_due(&self, cursor: &mut Cursor, now: T) -> Option<usize> {
        if cursor.due == 0 {
            *cursor = self.following_group(*cursor, now)?;
        }
        Some(cursor.pop())
    }

    /// Like [`due`](Self::due), and the members that it meets become active.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn activate_due(&mut self, now: T) -> Cursor {
        let cursor = self.due(now);
        if cursor.due != 0 {
            self.mark_in_group(cursor.base / GROUP, cursor.due);
        }
        cursor
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn activate_next(&mut self, cursor: &mut Cursor, now: T) -> Option<usize> {
        if cursor.due == 0 {
            *cursor = self.following_group(*cursor, now)?;
            self.mark_in_group(cursor.base / GROUP, cursor.due);
        }
        Some(cursor.pop())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn following_group(&self, cursor: Cursor, now: T) -> Option<Cursor> {
        let mut pending = cursor.pending;
        if pending == 0 {
            return None;
        }
        let mut parent = (self.first_group + cursor.base / GROUP - 1) / BLOCK;
        while pending & 0xff == 0 {
            pending >>= BLOCK;
            parent = (parent - 1) / BLOCK;
        }
        let node = parent * BLOCK + 1 + pending.trailing_zeros() as usize;
        Some(self.descend(node, pending & (pending - 1), now))
    }

    /// The first group under `node`, which has a member that is due.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn descend(&self, mut node: usize, mut pending: u64, now: T) -> Cursor {
        let mut entries = T::due_mask(&self.minima[node], now);
        while node < self.first_group {
            pending = pending << BLOCK | entries & (entries - 1);
            node = node * BLOCK + 1 + entries.trailing_zeros() as usize;
            entries = T::due_mask(&self.minima[node], now);
        }
        let group = node - self.first_group;
        let mut due = 0;
        while entries != 0 {
            let block = entries.trailing_zeros() as usize;
            entries &= entries - 1;
            due |= T::due_mask(&self.deadlines[group * BLOCK + block], now) << (block * BLOCK);
        }
        Cursor { base: group * GROUP, due, pending }
    }
}
