//! A collection as the end of arrows.

use super::slot::Slot;
use crate::base::{Cause, Error, Result, Segment};
use crate::kernel::event_list::{ActiveSet, GroupMask, Storage};
use crate::kernel::traits::Model;
use crate::ports::Ports;

/// The inboxes of a collection. A member whose inbox is handed out becomes active.
#[expect(missing_debug_implementations, reason = "a model need not have `Debug`")]
pub struct Inboxes<'a, M: Model, R: Storage> {
    pub(super) slots: &'a mut [Slot<M>],
    pub(super) active: &'a mut ActiveSet<R>,
    /// While the collection sends to itself, the active members of the sender's group. They are kept
    /// here, in a register, because messages often stay within a group.
    pub(super) nearby: Option<GroupMask>,
}

impl<M: Model, R: Storage> Inboxes<'_, M, R> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn inbox_of(
        &mut self,
        member: usize,
        name: &'static str,
        arrow: &'static str,
    ) -> Result<&mut M::Inputs> {
        let len = self.slots.len();
        let Some(slot) = self.slots.get_mut(member) else {
            return Err(out_of_range(name, member, len, arrow));
        };
        if slot.inbox.is_empty() {
            let mask = GroupMask::one(member);
            match &mut self.nearby {
                Some(nearby) if nearby.group == mask.group => nearby.members |= mask.members,
                Some(_) => self.active.list(mask),
                None => self.active.add(mask),
            }
        }
        Ok(&mut slot.inbox)
    }

    #[inline]
    pub fn all(&mut self) -> impl Iterator<Item = &mut M::Inputs> {
        self.active.add_all(self.slots.len());
        self.slots.iter_mut().map(|slot| &mut slot.inbox)
    }
}

#[cold]
#[inline(never)]
pub(crate) fn out_of_range(
    name: &'static str,
    member: usize,
    len: usize,
    arrow: &'static str,
) -> Error {
    Error::new(Cause::IndexOutOfRange { arrow, receiver: Segment::member(name, member), len })
}
