//! A link as a piece of a partitioned model.

use core::mem;
use core::num::NonZero;
use std::boxed::Box;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::vec::Vec;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_bytes::ByteBuf;

use super::crossing::{Crossing, sending};
use super::envelope::Envelope;
use super::model::Link;
use crate::base::{Result, Time};
use crate::kernel::components::distributed::{Owners, Share};
use crate::kernel::routing::origin::Origin;
use crate::kernel::traits::Atomic;
use crate::ports::Message;
use crate::run::partition::{AnyLink, Batch, Sending, pack, unpack};

/// What an error of serde calls the messages.
const MESSAGES: &str = "messages";

impl<M: Message + Serialize + DeserializeOwned, T: Time> AnyLink<T> for Link<M, T> {
    fn least_delay(&self) -> T {
        self.least
    }

    fn timestamps(&self) -> [T; 2] {
        [self.last, self.next]
    }

    fn restart(&mut self) {
        self.start_at(T::ZERO);
    }

    fn deal(&mut self, owners: &Owners) -> Result<Vec<(usize, Batch)>> {
        let mut by_worker = BTreeMap::<_, Vec<_>>::new();
        for envelope in self.take_all() {
            by_worker.entry(owners.of(envelope.to)).or_default().push(envelope);
        }
        by_worker
            .into_iter()
            .map(|(worker, envelopes)| Ok((worker, batch(envelopes.iter())?)))
            .collect()
    }

    fn restrict(&mut self, owners: Arc<Owners>, share: Share) {
        self.crossing = Some(Box::new(Crossing::new(owners, share)));
    }

    fn take_outgoing(&mut self) -> Result<(u64, Vec<(usize, Batch)>)> {
        let Some(crossing) = &mut self.crossing else { return Ok((0, Vec::new())) };
        let mut batches = Vec::new();
        for worker in crossing.addressed.drain(..) {
            batches.push((worker, batch(crossing.outgoing[worker].iter())?));
            crossing.outgoing[worker].clear();
        }
        Ok((mem::take(&mut crossing.sent), batches))
    }

    fn receive(&mut self, batch: &Batch) -> Result<T> {
        let messages: Vec<M> = unpack(&batch.messages, MESSAGES)?;
        let (words, _) = batch.addresses.as_chunks();
        let (addresses, _) = words.as_chunks();
        self.take_over(addresses.iter().zip(messages).map(|(address, message)| {
            let [at, to, from] = address.map(u64::from_le_bytes);
            let from = NonZero::new(from).map_or(Origin::OUTSIDE, Origin);
            Envelope::new(T::from_key(at.cast_signed()), to as usize, from, message)
        }));
        Ok(self.next)
    }

    fn copy_all(&self) -> Result<Batch> {
        batch(self.sorted().into_iter())
    }

    fn reunite(&mut self, last: T) {
        *self = Self::new(self.least);
        self.last = last;
    }

    fn start_record(&mut self) -> Vec<Sending> {
        self.crossing.iter_mut().for_each(|crossing| crossing.record = Some(Vec::new()));
        self.sorted().into_iter().map(sending).collect()
    }

    fn take_record(&mut self) -> Vec<Sending> {
        self.crossing
            .as_mut()
            .and_then(|crossing| crossing.record.as_mut())
            .map(mem::take)
            .unwrap_or_default()
    }
}

fn batch<'a, M: Serialize + 'a, T: Time>(
    envelopes: impl ExactSizeIterator<Item = &'a Envelope<M, T, usize>>,
) -> Result<Batch> {
    let mut addresses = Vec::with_capacity(envelopes.len());
    let mut messages = Vec::with_capacity(envelopes.len());
    let mut earliest = T::INFINITY;
    for Envelope { at, to, from, message, .. } in envelopes {
        earliest = earliest.sooner(*at);
        addresses.push([at.key().cast_unsigned(), *to as u64, from.0.get()].map(u64::to_le_bytes));
        messages.push(message);
    }
    Ok(Batch {
        len: messages.len() as u64,
        earliest: earliest.key(),
        addresses: ByteBuf::from(addresses.into_flattened().into_flattened()),
        messages: pack(&messages, MESSAGES)?,
    })
}
