//! The deadlines of a collection, in an 8-way tree of minima.
//!
//! Eight deadlines make a *block* and eight blocks a *group*, so one 64-bit word says which members
//! of a group are active in a step. `minima` is the tree, laid out like a heap: entry `c` of node
//! `n` is the earliest deadline under node `8n + 1 + c`, and the nodes of the last level are the
//! groups. A step descends to the groups that are due, and afterwards recomputes each node above an
//! active member once. That costs O(active × log n) when few are active, and O(n) when all are.
//!
//! A collection of up to eight has no tree, and is scanned.

mod cursor;
mod room;

use core::mem;

pub use cursor::Cursor;
#[cfg(feature = "alloc")]
pub use room::OnHeap;
pub use room::{Inline, Room};

use crate::Time;
use crate::error::Result;
use crate::time::BLOCK;

const GROUP: usize = BLOCK * BLOCK;

/// A cursor keeps one byte for each level above the groups, in 64 bits.
pub const MAX_MEMBERS: usize = GROUP * BLOCK.pow(8);

#[derive(Clone)]
pub struct Agenda<T: Time, R: Room> {
    earliest: T,
    /// How many groups are active, and listed in `active_groups`. Without a tree, 0 or 1.
    active: usize,
    len: usize,
    /// The node of the first group.
    first_group: usize,
    /// The deadlines, where there is no tree.
    few: [T; BLOCK],
    deadlines: R::Chunks<T, BLOCK, 2>,
    minima: R::Chunks<T, BLOCK, 1>,
    // These two hold integers as bytes, so that an array can size them by its own length.
    marks: R::Chunks<u8, 8, 1>,
    active_groups: R::Chunks<u8, 4, 1>,
}

impl<T: Time, R: Room> Agenda<T, R> {
    /// An agenda in which nothing is due.
    pub fn new(len: usize) -> Self {
        let blocks = if len > BLOCK { len.div_ceil(BLOCK) } else { 0 };
        let groups = blocks.div_ceil(BLOCK);
        let (mut first_group, mut width) = (0, 1);
        while width < groups {
            first_group += width;
            width *= BLOCK;
        }
        Self {
            earliest: T::INFINITY,
            active: 0,
            len,
            first_group,
            few: [T::INFINITY; BLOCK],
            deadlines: R::chunks(blocks, T::INFINITY),
            minima: R::chunks(first_group + groups, T::INFINITY),
            marks: R::chunks(groups, 0),
            active_groups: R::chunks(groups, 0),
        }
    }

    #[inline]
    pub fn earliest(&self) -> T {
        self.earliest
    }

    #[inline]
    pub fn is_active(&self) -> bool {
        self.active != 0
    }

    #[inline]
    fn has_tree(&self) -> bool {
        R::LEN.unwrap_or(self.len) > BLOCK
    }

    pub fn deadline(&self, member: usize) -> Option<T> {
        let deadlines = if self.has_tree() { self.deadlines.as_flattened() } else { &self.few };
        deadlines[..self.len].get(member).copied()
    }

    /// Makes `member` active in this step.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn mark(&mut self, member: usize) {
        self.mark_in_group(member / GROUP, 1 << (member % GROUP));
    }

    #[inline]
    pub fn mark_all(&mut self) {
        let (full_groups, rest) = (self.len / GROUP, self.len % GROUP);
        (0..full_groups).for_each(|group| self.mark_in_group(group, u64::MAX));
        if rest != 0 {
            self.mark_in_group(full_groups, (1 << rest) - 1);
        }
    }

    /// Makes `members`, which are not none, active.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mark_in_group(&mut self, group: usize, members: u64) {
        if !self.has_tree() {
            self.active = 1;
            return;
        }
        let word = &mut self.marks[group];
        let marked = u64::from_ne_bytes(*word);
        *word = (marked | members).to_ne_bytes();
        if marked == 0 {
            self.active_groups[self.active] = (group as u32).to_ne_bytes();
            self.active += 1;
        }
    }

    /// Asks `members` for the new deadline of each active member, by index, and ends the step.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn reschedule(&mut self, members: &mut impl Reschedule<T>) -> Result<()> {
        let active = mem::take(&mut self.active);
        if self.has_tree() {
            return self.reschedule_groups(active, members);
        }
        let mut earliest = T::INFINITY;
        for (member, deadline) in self.few.iter_mut().take(members.len()).enumerate() {
            if members.is_active(member, *deadline) {
                *deadline = members.advance(member, *deadline)?;
            }
            earliest = earliest.sooner(*deadline);
        }
        self.earliest = earliest;
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reschedule_groups(&mut self, active: usize, members: &mut impl Reschedule<T>) -> Result<()> {
        if active > 1 {
            self.active_groups[..active].sort_unstable_by_key(|group| u32::from_ne_bytes(*group));
        }
        for position in 0..active {
            let group = self.active_group(position);
            let marked = u64::from_ne_bytes(mem::take(&mut self.marks[group]));
            let deadlines = self.deadlines.as_flattened_mut();
            let mut left = marked;
            while left != 0 {
                let member = group * GROUP + left.trailing_zeros() as usize;
                left &= left - 1;
                let deadline = &mut deadlines[member];
                *deadline = members.advance(member, *deadline)?;
            }
            self.repair_group(group, marked);
            let following = (position + 1 < active).then(|| self.active_group(position + 1));
            self.repair_above(group, following);
        }
        Ok(())
    }

    #[inline]
    fn active_group(&self, position: usize) -> usize {
        u32::from_ne_bytes(self.active_groups[position]) as usize
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn repair_group(&mut self, group: usize, mut changed: u64) {
        let minima = &mut self.minima[self.first_group + group];
        while changed != 0 {
            let block = changed.trailing_zeros() as usize / BLOCK;
            changed &= !(0xff << (block * BLOCK));
            minima[block] = T::earliest(&self.deadlines[group * BLOCK + block]);
        }
    }

    /// Carries the minimum of `group` towards the root. It stops below the first node that also
    /// lies above the `following` group, whose turn will repair that node.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn repair_above(&mut self, group: usize, following: Option<usize>) {
        let mut node = self.first_group + group;
        let mut earliest = T::earliest(&self.minima[node]);
        let mut apart = following.map_or(usize::MAX, |following| following ^ group);
        while node != 0 {
            let (parent, entry) = ((node - 1) / BLOCK, (node - 1) % BLOCK);
            let minima = &mut self.minima[parent];
            minima[entry] = earliest;
            apart /= BLOCK;
            if apart == 0 {
                return;
            }
            (node, earliest) = (parent, T::earliest(minima));
        }
        self.earliest = earliest;
    }
}

/// The members of a collection, as their agenda sees them at the end of a step.
pub trait Reschedule<T> {
    fn len(&self) -> usize;

    /// Whether `member` was collected or has mail. Only an agenda without a tree has to ask.
    fn is_active(&self, member: usize, deadline: T) -> bool;

    /// Takes the transition of `member`, and returns its new deadline.
    fn advance(&mut self, member: usize, deadline: T) -> Result<T>;
}
