//! The members that are active in a step. Mostly there is just one, which takes no list.

use core::slice;
use std::vec::Vec;

/// The place of a member that has been collected, or only has input. Of two entries for one member, the collected
/// one sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Active(u32);

impl Active {
    // No member has these places.
    const NONE: Self = Self(u32::MAX);
    const MANY: Self = Self(u32::MAX - 2);

    #[inline]
    pub(super) fn collected(place: usize) -> Self {
        Self((place as u32) << 1)
    }

    #[inline]
    pub(super) fn woken(place: usize) -> Self {
        Self((place as u32) << 1 | 1)
    }

    #[inline]
    pub(super) fn place(self) -> usize {
        self.0 as usize >> 1
    }

    #[inline]
    pub(super) fn is_collected(self) -> bool {
        self.0 & 1 == 0
    }
}

#[derive(Clone)]
pub(super) struct ActiveList {
    lone: Active,
    many: Vec<Active>,
}

impl ActiveList {
    pub(super) fn new() -> Self {
        Self { lone: Active::NONE, many: Vec::new() }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.lone == Active::NONE
    }

    /// The place of the only member, if that is collected.
    #[inline]
    pub(super) fn lone_collected(&self) -> Option<usize> {
        self.lone.is_collected().then(|| self.lone.place())
    }

    #[inline]
    pub(super) fn lone(&self) -> Option<Active> {
        (self.lone < Active::MANY).then_some(self.lone)
    }

    /// Takes the place of a lone member.
    #[inline]
    pub(super) fn replace_lone(&mut self, entry: Option<Active>) {
        self.lone = entry.unwrap_or(Active::NONE);
    }

    pub(super) fn entries(&self) -> &[Active] {
        if self.lone().is_some() { slice::from_ref(&self.lone) } else { &self.many }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn push(&mut self, entry: Active) {
        if self.is_empty() { self.lone = entry } else { self.push_another(entry) }
    }

    #[inline(never)]
    fn push_another(&mut self, entry: Active) {
        self.many.extend(self.lone());
        self.many.push(entry);
        self.lone = Active::MANY;
    }

    /// Takes several entries out, each member once and by place. Give them back with [`restore`](Self::restore).
    pub(super) fn take_sorted(&mut self) -> Vec<Active> {
        self.lone = Active::NONE;
        self.many.sort_unstable();
        self.many.dedup_by_key(|entry| entry.place());
        core::mem::take(&mut self.many)
    }

    pub(super) fn restore(&mut self, entries: Vec<Active>) {
        self.many = entries;
        self.lone = if self.many.len() > 1 {
            Active::MANY
        } else {
            self.many.pop().unwrap_or(Active::NONE)
        };
    }
}
