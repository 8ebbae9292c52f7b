//! One inbox for all cells of a space.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::mem;

use crate::base::Result;
use crate::kernel::components::inboxes::out_of_range;

/// The cells as the end of arrows. It has a field for each of their inputs.
#[derive(Clone)]
pub(in crate::modelling::cells) struct SharedInbox<S> {
    pub neighbour: SharedPort<(usize, S)>,
    pub set: SharedPort<S>,
    len: usize,
}

#[derive(Clone)]
pub(in crate::modelling::cells) struct SharedPort<M> {
    /// The cell that the next message is for.
    receiver: usize,
    pub(super) messages: Vec<(usize, M)>,
}

impl<M> SharedPort<M> {
    #[inline]
    pub(in crate::modelling::cells) fn send(&mut self, message: M) {
        self.messages.push((self.receiver, message));
    }

    pub(super) fn receivers(&self) -> impl Iterator<Item = usize> {
        self.messages.iter().map(|(receiver, _)| *receiver)
    }

    /// Lends the messages out, by receiver, and for each in the order of their arrival.
    pub(super) fn take_sorted(&mut self) -> VecDeque<(usize, M)> {
        self.messages.sort_by_key(|(receiver, _)| *receiver);
        mem::take(&mut self.messages).into()
    }
}

impl<S> SharedInbox<S> {
    pub(super) fn new(len: usize) -> Self {
        Self {
            neighbour: SharedPort { receiver: 0, messages: Vec::new() },
            set: SharedPort { receiver: 0, messages: Vec::new() },
            len,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::modelling::cells) fn inbox_of(
        &mut self,
        member: usize,
        name: &'static str,
        arrow: &'static str,
    ) -> Result<&mut Self> {
        if member >= self.len {
            return Err(out_of_range(name, member, self.len, arrow));
        }
        self.neighbour.receiver = member;
        self.set.receiver = member;
        Ok(self)
    }
}
