//! A collection as the end of arrows.

use super::agenda::{Marked, Marks, Room};
use super::collection::Slot;
use crate::error::{Cause, Error, Result};
use crate::{Model, Segment};

/// The inboxes of a collection. A member whose inbox is handed out becomes active.
pub struct Mail<'a, M: Model, R: Room> {
    pub(super) slots: &'a mut [Slot<M>],
    pub(super) marks: &'a mut Marks<R>,
    /// While the collection sends to itself, the marks of the sender's group. They are kept here,
    /// in a register, because messages often stay within a group.
    pub(super) nearby: Option<Marked>,
}

impl<M: Model, R: Room> Mail<'_, M, R> {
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
        if crate::Ports::is_empty(&slot.inbox) {
            let marked = Marked::one(member);
            match &mut self.nearby {
                Some(nearby) if nearby.group == marked.group => nearby.members |= marked.members,
                Some(_) => self.marks.list(marked),
                None => self.marks.add(marked),
            }
        }
        Ok(&mut slot.inbox)
    }

    #[inline]
    pub fn inboxes(&mut self) -> impl Iterator<Item = &mut M::Inputs> {
        self.marks.add_all(self.slots.len());
        self.slots.iter_mut().map(|slot| &mut slot.inbox)
    }
}

#[cold]
#[inline(never)]
fn out_of_range(name: &'static str, member: usize, len: usize, arrow: &'static str) -> Error {
    Error::new(Cause::IndexOutOfRange { arrow, receiver: Segment::member(name, member), len })
}
