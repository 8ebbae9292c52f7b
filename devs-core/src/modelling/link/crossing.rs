//! What a link of one worker does with the messages for the others.

use std::collections::BTreeMap;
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
    pub outgoing: BTreeMap<usize, Vec<Envelope<M, T, I>>>,
    pub sent: u64,
    /// What it has been given, while the run is traced.
    pub record: Option<Vec<Sending>>,
}

impl<M: Message, T: Time, I: MemberIndex> Crossing<M, T, I> {
    pub(super) fn new(owners: Arc<Owners>, share: Share) -> Self {
        Self { owners, share, outgoing: BTreeMap::new(), sent: 0, record: None }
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
            self.outgoing.entry(self.owners.of(envelope.to.in_path())).or_default().push(envelope);
        }
        None
    }
}

pub(super) fn sending<M: Message, T: Time, I: MemberIndex>(
    envelope: &Envelope<M, T, I>,
) -> Sending {
    let Envelope { at, to, from, message, .. } = envelope;
    Sending { at: at.key(), to: to.in_path(), from: *from, message: format!("{message:?}") }
}
