//! Which members are active in a step, as one bit each.

use core::mem;
use core::num::NonZero;

use super::storage::Storage;
use crate::base::BLOCK;

/// The members of a group, which one word has a bit for.
const GROUP: usize = BLOCK * BLOCK;

/// Some members of one group.
#[derive(Clone, Copy, Debug)]
pub struct GroupMask {
    pub group: usize,
    pub members: u64,
}

#[derive(Clone)]
pub(crate) struct ActiveSet<R: Storage> {
    /// The group that was collected last. It is kept apart, because a sparse step often stays in it.
    home: GroupMask,
    /// How many other groups are active, and listed in `groups`.
    listed: usize,
    // These two hold integers as bytes, so that an array can size them by its own length.
    words: R::Chunks<u8, 8, 1>,
    groups: R::Chunks<u8, 4, 1>,
}

impl<R: Storage> ActiveSet<R> {
    pub(crate) fn new(len: usize) -> Self {
        // A small collection stays at home, in group 0.
        let groups = if len > BLOCK { len.div_ceil(GROUP) } else { 0 };
        Self {
            home: GroupMask::NONE,
            listed: 0,
            words: R::chunks(groups, 0),
            groups: R::chunks(groups, 0),
        }
    }

    #[inline]
    pub(crate) fn any(&self) -> bool {
        self.home.members != 0 || self.listed != 0
    }

    /// Whether there are about `count` active members or more. Some may be counted twice.
    #[cfg(feature = "threads")]
    #[inline]
    pub(crate) fn reach(&self, count: usize) -> bool {
        if self.listed == 0 && !self.home.is_crowded() {
            return false;
        }
        let word = |&group| u64::from_ne_bytes(self.words[u32::from_ne_bytes(group) as usize]);
        let words =
            self.groups[..self.listed.min(count)].iter().map(word).chain([self.home.members]);
        words.map(|word| word.count_ones() as usize).sum::<usize>() >= count
    }

    /// How many groups are active besides the one that was taken last.
    #[inline]
    pub(crate) fn left(&self) -> usize {
        self.listed
    }

    /// Adds the members of a mask that has some, and makes their group home.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn move_in(&mut self, mask: GroupMask) {
        if self.home.members == 0 {
            self.home = mask;
        } else if self.home.group == mask.group {
            self.home.members |= mask.members;
        } else {
            let former = mem::replace(&mut self.home, mask);
            self.list(former);
        }
    }

    /// Replaces the active members where there is only group 0.
    #[inline]
    pub(crate) fn set_home(&mut self, mask: GroupMask) {
        self.home.members = mask.members;
    }

    /// Adds the members of a mask that has some.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn add(&mut self, GroupMask { group, members }: GroupMask) {
        if group == self.home.group {
            self.home.members |= members;
        } else {
            self.list(GroupMask { group, members });
        }
    }

    #[inline]
    pub(crate) fn add_all(&mut self, len: usize) {
        if (1..=GROUP).contains(&len) {
            return self.add(GroupMask { group: 0, members: u64::MAX >> (GROUP - len) });
        }
        for group in 0..len.div_ceil(GROUP) {
            let missing = GROUP.saturating_sub(len - group * GROUP);
            self.add(GroupMask { group, members: u64::MAX >> missing });
        }
    }

    /// Adds the members of a mask without a look at home. The collection has several groups.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn list(&mut self, GroupMask { group, members }: GroupMask) {
        let word = &mut self.words[group];
        let mask = u64::from_ne_bytes(*word);
        *word = (mask | members).to_ne_bytes();
        if mask == 0 {
            self.groups[self.listed] = (group as u32).to_ne_bytes();
            self.listed += 1;
        }
    }

    /// Takes away the lowest group's active members. There is at least one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn take_first(&mut self) -> GroupMask {
        let home = GroupMask { members: mem::take(&mut self.home.members), ..self.home };
        if self.listed == 0 {
            return home;
        }
        if home.members != 0 {
            self.list(home);
        }
        sort_downwards(&mut self.groups[..self.listed]);
        self.take_next().unwrap_or(home)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn take_next(&mut self) -> Option<GroupMask> {
        self.listed = self.listed.checked_sub(1)?;
        let group = u32::from_ne_bytes(self.groups[self.listed]) as usize;
        Some(GroupMask { group, members: u64::from_ne_bytes(mem::take(&mut self.words[group])) })
    }
}

impl GroupMask {
    pub const NONE: Self = Self { group: 0, members: 0 };

    #[inline]
    pub fn one(member: usize) -> Self {
        Self { group: member / GROUP, members: 1 << (member % GROUP) }
    }

    /// Removes the lowest member, and returns its index.
    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        let lowest = NonZero::new(self.members)?.trailing_zeros();
        self.members &= self.members - 1;
        Some(self.group * GROUP + lowest as usize)
    }

    /// Whether there are more than two members. Counting them is slow on plain x86-64.
    #[inline]
    pub fn is_crowded(self) -> bool {
        let but_lowest = |members: u64| members & members.wrapping_sub(1);
        but_lowest(but_lowest(self.members)) != 0
    }
}

/// The indices of the members, from the lowest.
impl IntoIterator for GroupMask {
    type Item = usize;
    type IntoIter = Indices;

    #[inline]
    fn into_iter(self) -> Indices {
        Indices(self)
    }
}

#[derive(Debug)]
pub struct Indices(GroupMask);

impl Iterator for Indices {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        self.0.pop()
    }
}

#[inline(never)]
fn sort_downwards(groups: &mut [[u8; 4]]) {
    groups.sort_unstable_by_key(|group| !u32::from_ne_bytes(*group));
}
