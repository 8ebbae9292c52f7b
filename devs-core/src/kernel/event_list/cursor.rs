//! The search for the members that are due.

use super::active_set::GroupMask;
use super::deadlines::EventList;
use super::storage::Storage;
use crate::base::{BLOCK, Time};

/// A place in the search, which meets members in the order of their indices.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    /// The members of the current group that are still to come.
    pub mask: GroupMask,
    /// Whether a later group may be due as well.
    goes_on: bool,
}

impl Cursor {
    /// Whether it is plain that no more than two members are to come.
    #[cfg(feature = "threads")]
    #[inline]
    pub fn is_short(&self) -> bool {
        !self.goes_on && !self.mask.is_crowded()
    }

    /// A cursor over one member or none.
    #[inline]
    pub fn over(member: Option<usize>) -> Self {
        Self { mask: member.map_or(GroupMask::NONE, GroupMask::one), goes_on: false }
    }
}

impl<T: Time, R: Storage> EventList<T, R> {
    /// Starts a search for the members that are due at `now`.
    #[inline]
    pub(crate) fn due(&self, now: T) -> Cursor {
        if self.earliest() > now { Cursor::over(None) } else { self.first_due(now) }
    }

    #[inline]
    pub(crate) fn next_due(&self, cursor: &mut Cursor, now: T) -> Option<usize> {
        if cursor.mask.members == 0 {
            *cursor = self.following(*cursor, now)?;
        }
        cursor.mask.pop()
    }

    /// The highest index among the members that are due at `now`.
    pub(crate) fn last_due(&self, now: T) -> Option<usize> {
        if self.earliest() > now {
            return None;
        }
        let highest = |block| Some(T::due_mask(block, now).checked_ilog2()? as usize);
        if !self.has_blocks() {
            return highest(&self.few);
        }
        let block = self.tournament.last_due(now.key());
        Some(block * BLOCK + highest(&self.deadlines[block])?)
    }

    /// The first group with members that are due, given that some are.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn first_due(&self, now: T) -> Cursor {
        let winner = self.tournament.winner();
        let Some(block) = self.deadlines.get(winner) else {
            if self.has_blocks() {
                return self.rest_of_group(self.tournament.first_due(now.key()), now);
            }
            let mask = GroupMask { group: 0, members: T::due_mask(&self.few, now) };
            return Cursor { mask, goes_on: false };
        };
        let members = T::due_mask(block, now) << (winner % BLOCK * BLOCK);
        Cursor { mask: GroupMask { group: winner / BLOCK, members }, goes_on: false }
    }

    /// The next such group.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn following(&self, cursor: Cursor, now: T) -> Option<Cursor> {
        let next_block = (cursor.mask.group + 1) * BLOCK;
        if !cursor.goes_on || next_block >= self.deadlines.len() {
            return None;
        }
        Some(self.rest_of_group(self.tournament.due_from(next_block, now.key())?, now))
    }

    #[inline]
    fn rest_of_group(&self, block: usize, now: T) -> Cursor {
        let group = block / BLOCK;
        let blocks = &self.deadlines[block..self.deadlines.len().min((group + 1) * BLOCK)];
        let due = blocks.iter().rfold(0, |later, block| later << BLOCK | T::due_mask(block, now));
        Cursor { mask: GroupMask { group, members: due << (block % BLOCK * BLOCK) }, goes_on: true }
    }
}
