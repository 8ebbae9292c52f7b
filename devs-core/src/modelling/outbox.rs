//! The component through which a `structure` block sends.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use devs_macros::atomic;

use crate::base::{Clock, Deadline, Explorable, Time};
use crate::kernel::traits::Atomic;
use crate::ports::Message;

/// Sends on `out` what the statements of a `structure` block give it.
///
/// A statement runs after the step's messages have been delivered. So what it gives leaves in a later
/// step at the same time, in one bag and in the order given. The outbox is a component like any other:
/// arrows start at it, `select` ranks it, and a checkpoint holds what is in it.
///
/// ```
/// use devs_core::prelude::*;
/// use devs_core::{Key, Outbox};
/// # #[atomic] #[derive(Debug)] enum Guest { Asleep }
///
/// coupled! {
///     #[inputs(check_in: ())]
///     #[outputs(key: Key)]
///     #[derive(Debug, Default)]
///     struct Hotel { guests: Pool<Guest>, desk: Outbox<Key> }
///     couplings { desk.out -> self.key; }
///     structure { self.check_in => self.desk.send(self.guests.insert(Guest::Asleep)); }
/// }
///
/// let mut sim = Simulator::parallel(Hotel::default())?;
/// sim.inject(|x| x.check_in.send(()))?;
/// assert_eq!(sim.step()?, Some(0.0));
/// assert_eq!(sim.outputs().key.len(), 1);
/// # Ok::<(), devs_core::Error>(())
/// ```
#[atomic(crate = crate)]
#[time(T)]
#[outputs(out: M)]
#[independent_of(now, elapsed)]
#[derive(Clone, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct Outbox<M: Message, T: Time = f64> {
    messages: Vec<M>,
    #[cfg_attr(feature = "serde", serde(skip))]
    time: PhantomData<T>,
}

impl<M: Message, T: Time> Outbox<M, T> {
    /// An empty outbox.
    pub const fn new() -> Self {
        Self { messages: Vec::new(), time: PhantomData }
    }

    /// Gives it a message to send. Call this in a `structure` statement, or before the run. In an
    /// [`edit`](crate::Simulator::edit), which wakes no model, it is an error if the outbox was empty.
    pub fn send(&mut self, message: M) {
        self.messages.push(message);
    }
}

impl<M: Message, T: Time> Atomic for Outbox<M, T> {
    fn ta(&self) -> T {
        if self.messages.is_empty() { T::INFINITY } else { T::ZERO }
    }

    fn output(&self, y: &mut Self::Outputs, _: Clock<T>) {
        y.out.extend(self.messages.iter().cloned());
    }

    fn internal(&mut self, _: Clock<T>) {
        self.messages.clear();
    }

    fn external(&mut self, _: &mut Self::Inputs, _: Clock<T>) -> Deadline<T> {
        Deadline::Restart
    }

    fn __is_filled_outbox(&self) -> bool {
        !self.messages.is_empty()
    }
}

impl<M: Message, T: Time> Default for Outbox<M, T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M: Message, T: Time> fmt::Debug for Outbox<M, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Outbox").field(&self.messages).finish()
    }
}
