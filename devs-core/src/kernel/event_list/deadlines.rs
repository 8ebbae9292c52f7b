//! The deadlines of a collection, and how a step changes them.

use super::active_set::{ActiveSet, GroupMask};
use super::storage::Storage;
use super::tournament::Tournament;
use crate::base::{BLOCK, Result, Time};

#[derive(Clone)]
pub(crate) struct EventList<T: Time, R: Storage> {
    len: usize,
    /// The deadlines, where there are no blocks.
    pub(super) few: [T; BLOCK],
    pub(super) deadlines: R::Chunks<T, BLOCK, 2>,
    pub(super) tournament: Tournament<R>,
    /// With more active blocks than this, a step is dense.
    most_sparse: usize,
    /// The most blocks that a step replays: `most_sparse`, or 0 while the tournament is suspended.
    most_replays: usize,
}

impl<T: Time, R: Storage> EventList<T, R> {
    /// An event list in which nothing is due.
    pub(crate) fn new(len: usize) -> Self {
        let blocks = if len > BLOCK { len.div_ceil(BLOCK) } else { 0 };
        let tournament = Tournament::new(blocks, T::INFINITY.key());
        Self {
            len,
            few: [T::INFINITY; BLOCK],
            deadlines: R::chunks(blocks, T::INFINITY),
            most_sparse: tournament.break_even().max(2),
            most_replays: 0,
            tournament,
        }
    }

    /// How many members it has.
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn earliest(&self) -> T {
        T::from_key(self.tournament.earliest())
    }

    #[inline]
    pub(super) fn has_blocks(&self) -> bool {
        R::LEN.unwrap_or(self.len) > BLOCK
    }

    /// The deadlines of a collection without blocks.
    #[inline]
    pub(crate) fn few(&self) -> &[T; BLOCK] {
        &self.few
    }

    pub(crate) fn deadline(&self, member: usize) -> Option<T> {
        let deadlines = if self.has_blocks() { self.deadlines.as_flattened() } else { &self.few };
        deadlines[..self.len].get(member).copied()
    }

    /// Changes one deadline. This is for an event list that is never given to `reschedule`.
    #[cfg(any(feature = "continuous", feature = "partition"))]
    #[inline(never)]
    pub(crate) fn set(&mut self, member: usize, deadline: T) {
        if self.has_blocks() {
            let block = &mut self.deadlines[member / BLOCK];
            block[member % BLOCK] = deadline;
            self.tournament.replay(member / BLOCK, T::earliest(block).key());
        } else {
            self.few[member] = deadline;
            self.tournament.declare(T::earliest(&self.few).key());
        }
    }

    /// Asks `members` for the new deadline of each active member, by index, and ends the step.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn reschedule(
        &mut self,
        active: &mut ActiveSet<R>,
        members: &mut impl Reschedule<T>,
    ) -> Result<()> {
        if members.len() > BLOCK {
            return self.reschedule_active(active, members);
        }
        active.set_home(GroupMask::NONE);
        let mut earliest = T::INFINITY;
        for member in 0..members.len() {
            let deadline = &mut self.few[member];
            if members.is_active(member, *deadline) {
                *deadline = members.advance(member, *deadline)?;
            }
            earliest = earliest.sooner(*deadline);
        }
        self.tournament.declare(earliest.key());
        Ok(())
    }

    /// Advances the active members, a group at a time, and tells the tournament of their blocks.
    ///
    /// While the active blocks are few, each is replayed, which leaves the tournament up to date.
    /// Once they prove many, the rest are only entered, and the tournament is settled at the end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reschedule_active(
        &mut self,
        active: &mut ActiveSet<R>,
        members: &mut impl Reschedule<T>,
    ) -> Result<()> {
        let mut group = active.take_first();
        // The active blocks, as far as they are known: each group has at least one.
        let mut blocks = 1 + active.left();
        loop {
            self.advance(group, members)?;

            let is_sparse = blocks <= self.most_replays;
            let not_replayed = if is_sparse { self.replay(group, &mut blocks) } else { group };
            let is_entered = not_replayed.members != 0;
            if is_entered {
                // One of these blocks has been counted for the group.
                blocks += self.enter(not_replayed) - 1;
            }

            let Some(next) = active.take_next() else {
                if is_entered {
                    self.settle(blocks);
                }
                return Ok(());
            };
            group = next;
        }
    }

    /// Takes the new deadline of each member of `group`, which has some.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn advance(&mut self, group: GroupMask, members: &mut impl Reschedule<T>) -> Result<()> {
        let deadlines = &mut self.deadlines.as_flattened_mut()[..members.len()];
        // Said once here, this spares the loops that follow a test each.
        assert!(group.members != 0);
        for member in group {
            let deadline = &mut deadlines[member];
            *deadline = members.advance(member, *deadline)?;
        }
        Ok(())
    }

    /// Replays the blocks of `mask` and counts them, until they prove too many. Returns the rest.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn replay(&mut self, mut mask: GroupMask, blocks: &mut usize) -> GroupMask {
        loop {
            let offset = mask.members.trailing_zeros() as usize / BLOCK;
            let later = GroupMask { members: mask.members & !0xff << (offset * BLOCK), ..mask };
            if later.members != 0 {
                *blocks += 1;
                if *blocks + usize::from(later.is_crowded()) > self.most_replays {
                    *blocks = self.most_replays + 1;
                    return mask;
                }
            }
            let block = mask.group * BLOCK + offset;
            self.tournament.replay(block, T::earliest(&self.deadlines[block]).key());
            if later.members == 0 {
                return later;
            }
            mask = later;
        }
    }

    /// Enters the blocks from the first to the last of a mask, and returns their number.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn enter(&mut self, GroupMask { group, members }: GroupMask) -> usize {
        let [first, last] = [members.trailing_zeros(), members.ilog2()]
            .map(|bit| group * BLOCK + bit as usize / BLOCK);
        let keys = self.deadlines[first..last + 1].iter().map(|block| T::earliest(block).key());
        self.tournament.enter(first, keys);
        last + 1 - first
    }

    /// Ends a step in which this many blocks were entered.
    #[inline]
    fn settle(&mut self, blocks: usize) {
        if blocks > self.most_sparse {
            self.tournament.suspend();
            self.most_replays = 0;
        } else {
            self.tournament.resume();
            self.most_replays = self.most_sparse;
        }
    }
}

/// The members of a collection, as their event list sees them at the end of a step.
pub(crate) trait Reschedule<T> {
    fn len(&self) -> usize;

    /// Whether `member` was collected or has input. Only an event list without blocks asks.
    fn is_active(&self, member: usize, deadline: T) -> bool;

    /// Takes the transition of `member`, and returns its new deadline.
    fn advance(&mut self, member: usize, deadline: T) -> Result<T>;
}
