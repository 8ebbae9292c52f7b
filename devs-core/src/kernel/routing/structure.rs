//! The messages that the statements of a `structure` block have yet to react to.

use crate::base::{Cause, Error, Result};
use crate::ports::{Bag, Port, Ports};

/// Those of one statement, each with its sender. A message lies in the sender's struct of ports, since
/// generated code can name that type and not the message's.
#[derive(Clone, Debug)]
pub struct PendingMessages<Index, P>(Port<(Index, P)>);

impl<Index, P: Ports> PendingMessages<Index, P> {
    pub const NONE: Self = Self(Port::new());

    #[inline]
    pub fn add(&mut self, sender: Index, send: impl FnOnce(&mut P)) {
        let mut ports = P::default();
        send(&mut ports);
        self.0.send((sender, ports));
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn take(&mut self, statement: &'static str) -> Result<Bag<'_, (Index, P)>> {
        match self.0.overflow() {
            Some(sent) => Err(Error::new(Cause::StatementFull { statement, sent })),
            None => Ok(self.0.drain()),
        }
    }
}
