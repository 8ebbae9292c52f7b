//! A link in a checkpoint. The messages are in the order of their arrival, so the form says nothing of the queue.

use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::envelope::Envelope;
use super::model::{Link, is_a_delay};
use crate::base::Time;
use crate::kernel::routing::messages::MemberIndex;
use crate::kernel::routing::origin::Origin;
use crate::ports::Message;

#[derive(Serialize, Deserialize)]
struct Stored<M, T, I> {
    least_delay: T,
    last: T,
    /// The time of arrival, the receiver, the sender and the message.
    in_flight: Vec<(T, I, Origin, M)>,
}

impl<M: Message + Serialize, T: Time + Serialize, I: MemberIndex + Serialize> Serialize
    for Link<M, T, I>
{
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let in_flight =
            self.sorted().into_iter().map(|sent| (sent.at, sent.to, sent.from, &sent.message));
        Stored { least_delay: self.least, last: self.last, in_flight: in_flight.collect() }
            .serialize(to)
    }
}

impl<'de, M, T, I> Deserialize<'de> for Link<M, T, I>
where
    M: Message + Deserialize<'de>,
    T: Time + Deserialize<'de>,
    I: MemberIndex + Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let Stored::<M, T, I> { least_delay, last, in_flight } = Stored::deserialize(from)?;
        if !(is_a_delay(least_delay)
            && last.key() >= 0
            && in_flight.iter().all(|(at, ..)| at.key() >= last.key() && *at < T::INFINITY))
        {
            return Err(Error::custom("the times of a link are not those of any run"));
        }
        let mut link = Self::new(least_delay);
        link.last = last;
        link.take_over(
            in_flight
                .into_iter()
                .map(|(at, to, from, message)| Envelope::new(at, to, from, message)),
        );
        Ok(link)
    }
}
