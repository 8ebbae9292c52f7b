//! What a link of one worker does with the messages for the others.

use std::format;
use std::sync::Arc;
use std::vec::Vec;

use super::envelope::Envelope;
use crate::base::Time;
use crate::kernel::components::distributed::{Owners, Share};
use crate::kernel::routing::messages::MemberIndex;
use crate::kernel::routing::origin::Origin;
use crate::ports::Message;
use crate::run::partition::Sending;

#[derive(Clone)]
pub(super) struct Crossing<M, T, I> {
    /// The receivers.
    owners: Arc<Owners>,
    share: Share,
    /// By worker, in the order of their sending.
    pub outgoing: Vec<Vec<Envelope<M, T, I>>>,
    /// The workers that have any, so that a window costs nothing for the others.
    pub addressed: Vec<usize>,
    pub sent: u64,
    /// What it has been given, while the run is traced.
    pub record: Option<Vec<Sending>>,
}

impl<M: Message, T: Time, I: MemberIndex> Crossing<M, T, I> {
    pub(super) fn new(owners: Arc<Owners>, share: Share) -> Self {
        Self { owners, share, outgoing: Vec::new(), addressed: Vec::new(), sent: 0, record: None }
    }

    #[inline]
    pub(super) fn is_here(&self, receiver: I) -> bool {
        self.share.place(receiver.in_path()).is_some()
    }

    /// Whether a message needs nothing more than to stay here. If so, it has been counted.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn lets_stay(&mut self, envelope: &Envelope<M, T, I>) -> bool {
        let stays =
            self.record.is_none() && self.is_here(envelope.to) && envelope.from != Origin::OUTSIDE;
        self.sent += u64::from(stays);
        stays
    }

    /// Gives a message back if its receiver is here. Every worker is given the inputs of the coupled model, so
    /// those do not cross.
    #[inline]
    pub(super) fn sort_out(&mut self, envelope: Envelope<M, T, I>) -> Option<Envelope<M, T, I>> {
        self.sent += u64::from(envelope.from != Origin::OUTSIDE);
        if let Some(record) = &mut self.record {
            record.push(sending(&envelope));
        }
        if self.is_here(envelope.to) {
            return Some(envelope);
        }
        if envelope.from != Origin::OUTSIDE {
            let worker = self.owners.of(envelope.to.in_path());
            if self.outgoing.get(worker).is_none_or(Vec::is_empty) {
                self.address(worker);
            }
            self.outgoing[worker].push(envelope);
        }
        None
    }

    #[cold]
    fn address(&mut self, worker: usize) {
        self.outgoing.resize_with(self.outgoing.len().max(worker + 1), Vec::new);
        self.addressed.push(worker);
    }
}

pub(super) fn sending<M: Message, T: Time, I: MemberIndex>(
    envelope: &Envelope<M, T, I>,
) -> Sending {
    let Envelope { at, to, from, message, .. } = envelope;
    Sending { at: at.key(), to: to.in_path(), from: *from, message: format!("{message:?}") }
}
