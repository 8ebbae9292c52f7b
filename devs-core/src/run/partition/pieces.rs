//! The fields of a partitioned model, with their types erased.

use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::assignment::Assignment;
use super::packing::{pack, unpack};
use crate::base::Result;
use crate::kernel::components::distributed::{Distributed, Owners, Share};
use crate::kernel::engines::coupled::Coupled;
use crate::kernel::routing::origin::Origin;
use crate::kernel::traits::{Engine, HasEngine};
use crate::ports::Port;

/// A coupled model that a [`Partitioned`](crate::partition::Partitioned) run can split. Only the `partition`
/// block of [`coupled!`](crate::coupled) implements it.
#[diagnostic::on_unimplemented(
    message = "a run of `{Self}` cannot be split among workers",
    label = "it has no `partition` block",
    note = "keep its members in a `Distributed`, name that in `partition {{ .. }}`, and send among them `via` a `Link`"
)]
pub trait Partitionable:
    Coupled<Parts: Send, Inputs: Send, Outputs: Send>
    + HasEngine<Engine: Engine<Self, Node = <Self as Coupled>::Parts>>
    + Clone
    + Send
    + Serialize
{
    /// The components, in declaration order.
    #[doc(hidden)]
    fn __pieces(&mut self) -> Vec<Piece<'_, Self::Time>>;

    /// For each component that is a collection, how it is shared out.
    #[doc(hidden)]
    fn __assignments(&self) -> Vec<Option<Assignment<'_>>>;

    /// The output ports that arrows lead to, by their numbers in the log.
    #[doc(hidden)]
    fn __output_ports(y: &mut Self::Outputs) -> Vec<&mut dyn OutputPort>;

    #[doc(hidden)]
    fn __output_log(parts: &mut Self::Parts) -> &mut OutputLog;
}

/// A component of a partitioned model.
#[expect(missing_debug_implementations, reason = "its type is erased")]
pub enum Piece<'a, T> {
    Members(&'a mut dyn AnyMembers),
    Link(&'a mut dyn AnyLink<T>),
}

pub trait AnyMembers {
    /// The number of members on all workers.
    fn total(&self) -> usize;

    /// Makes a clone of it cheap.
    fn unmake(&mut self);

    /// Makes the members of `share`, and forgets the others.
    fn restrict(&mut self, share: Share);

    /// The members that are here.
    fn copy_all(&self) -> Result<ByteBuf>;

    /// Becomes the whole collection, from a copy of each worker's members.
    fn reunite(&mut self, copies: &[ByteBuf], owners: &Owners) -> Result<()>;
}

/// What an error of serde calls the members.
const MEMBERS: &str = "members";

impl<M: Clone + Send + Serialize + DeserializeOwned + 'static> AnyMembers for Distributed<M> {
    fn total(&self) -> usize {
        self.len()
    }

    fn unmake(&mut self) {
        self.unmake();
    }

    fn restrict(&mut self, share: Share) {
        self.restrict(share);
    }

    fn copy_all(&self) -> Result<ByteBuf> {
        pack(self, MEMBERS)
    }

    fn reunite(&mut self, copies: &[ByteBuf], owners: &Owners) -> Result<()> {
        let shares = copies.iter().map(|copy| unpack(copy, MEMBERS)).collect::<Result<_>>()?;
        *self = owners.interleave::<M>(shares).into();
        Ok(())
    }
}

pub trait AnyLink<T> {
    fn least_delay(&self) -> T;

    /// The times of its last transition and of its next arrival.
    fn timestamps(&self) -> [T; 2];

    /// Does what the start of a run at time 0 does.
    fn restart(&mut self);

    /// Empties it into a batch for each worker that has a receiver.
    fn deal(&mut self, owners: &Owners) -> Result<Vec<(usize, Batch)>>;

    /// From now on it keeps only the messages for `share`.
    fn restrict(&mut self, owners: Arc<Owners>, share: Share);

    /// How many messages members have sent since the last call, and those of them for other workers.
    fn take_outgoing(&mut self) -> Result<(u64, Vec<(usize, Batch)>)>;

    /// Returns the time of its next arrival.
    fn receive(&mut self, batch: &Batch) -> Result<T>;

    /// The messages in flight here.
    fn copy_all(&self) -> Result<Batch>;

    /// Becomes an empty link of a whole model, whose last transition was at `last`.
    fn reunite(&mut self, last: T);

    /// Starts to record what it is given, and returns the messages in flight here.
    fn start_record(&mut self) -> Vec<Sending>;

    fn take_record(&mut self) -> Vec<Sending>;
}

/// Messages of one link, on their way to another worker.
#[derive(Debug, Serialize, Deserialize)]
pub struct Batch {
    pub len: u64,
    /// The key of the first time of arrival.
    pub earliest: i64,
    /// Three words for each: the time, the receiver and the sender. Through serde they would cost more than the event.
    pub addresses: ByteBuf,
    pub messages: ByteBuf,
}

/// A message of a link, as a trace shows it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sending {
    pub at: i64,
    pub to: usize,
    pub from: Origin,
    pub message: String,
}

/// What an error of serde calls an output.
const OUTPUT: &str = "output";

pub trait OutputPort {
    fn copy(&self, position: usize) -> Result<ByteBuf>;

    fn send_copy(&mut self, copy: &[u8]) -> Result<()>;
}

impl<M: Serialize + DeserializeOwned, const RESERVE: usize> OutputPort for Port<M, RESERVE> {
    fn copy(&self, position: usize) -> Result<ByteBuf> {
        pack(&self.get(position).map(|message| (message,)), OUTPUT)
    }

    fn send_copy(&mut self, copy: &[u8]) -> Result<()> {
        self.extend(unpack::<Option<(M,)>>(copy, OUTPUT)?.map(|(message,)| message));
        Ok(())
    }
}

/// The port and the sender of each output of a step. With them, the outputs of all workers can be put in order.
#[derive(Clone, Debug)]
pub struct OutputLog(pub(crate) Option<Vec<(usize, Origin)>>);

impl OutputLog {
    pub const OFF: Self = Self(None);

    #[inline]
    pub fn note(&mut self, port: usize, sender: Origin) {
        if let Some(entries) = &mut self.0 {
            entries.push((port, sender));
        }
    }
}
