//! A distributed collection as the end of arrows.

use std::vec::Vec;

use super::active::{Active, ActiveList};
use super::share::Share;
use crate::base::{Error, ErrorKind, Result};
use crate::kernel::components::inboxes::out_of_range;
use crate::kernel::components::slot::Slot;
use crate::kernel::traits::Model;
use crate::ports::Ports;

/// A member whose inbox is handed out becomes active.
#[expect(missing_debug_implementations, reason = "a model need not have `Debug`")]
pub struct DistributedInboxes<M: Model> {
    pub(super) len: usize,
    pub(super) share: Share,
    pub(super) records: Vec<Record<M>>,
    pub(super) active: ActiveList,
    /// Takes the inputs for members that other workers have. Those are given the same inputs.
    pub(super) elsewhere: M::Inputs,
}

/// What the kernel keeps for a member. It lies together, since a sparse step finds none of it in the cache.
pub(super) struct Record<M: Model> {
    pub slot: Slot<M>,
    /// Its deadline in the event list. For a transient member that is any later time.
    pub listed: M::Time,
    pub index: u32,
}

impl<M: Model> DistributedInboxes<M> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn inbox_of(
        &mut self,
        member: usize,
        name: &'static str,
        arrow: &'static str,
    ) -> Result<&mut M::Inputs> {
        match self.share.place(member) {
            Some(place) => Ok(self.wake(place)),
            None => Err(unreachable_member(name, member, self.len, arrow)),
        }
    }

    /// For an arrow that starts at `self`.
    #[inline]
    pub fn inbox_from_outside(
        &mut self,
        member: usize,
        name: &'static str,
        arrow: &'static str,
    ) -> Result<&mut M::Inputs> {
        match self.share.place(member) {
            Some(place) => Ok(self.wake(place)),
            None if member < self.len => {
                self.elsewhere.clear();
                Ok(&mut self.elsewhere)
            }
            None => Err(out_of_range(name, member, self.len, arrow)),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn wake(&mut self, place: usize) -> &mut M::Inputs {
        let inbox = &mut self.records[place].slot.inbox;
        if inbox.is_empty() {
            self.active.push(Active::woken(place));
        }
        inbox
    }
}

#[cold]
#[inline(never)]
fn unreachable_member(name: &'static str, member: usize, len: usize, arrow: &'static str) -> Error {
    if member >= len {
        return out_of_range(name, member, len, arrow);
    }
    Error::stated(
        ErrorKind::Partition,
        format_args!(
            "the arrow `{arrow}` takes no time, but leads to `{name}[{member}]`, which another worker has; send \
             it `via` a link, or assign both ends to one worker"
        ),
    )
}

impl<M: Model> Clone for DistributedInboxes<M> {
    fn clone(&self) -> Self {
        Self {
            len: self.len,
            share: self.share.clone(),
            records: self
                .records
                .iter()
                .map(|record| Record { slot: record.slot.clone(), ..*record })
                .collect(),
            active: self.active.clone(),
            elsewhere: Default::default(),
        }
    }
}
