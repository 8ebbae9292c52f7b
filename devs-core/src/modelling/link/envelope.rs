//! A message on a link.

use core::fmt;

use super::heap::Timed;
use crate::base::Time;
use crate::kernel::routing::messages::MemberIndex;
use crate::kernel::routing::origin::Origin;
use crate::ports::Port;

/// A message with its time of arrival, its receiver and its sender.
#[derive(Clone)]
pub struct Envelope<M, T, I> {
    pub(crate) at: T,
    /// The member that it goes to, or 0 for a lone model.
    pub to: I,
    pub(crate) from: Origin,
    /// Counts the messages that this link was given before.
    pub(super) serial: u64,
    /// The message.
    pub message: M,
}

impl<M, T: Time, I: MemberIndex> Envelope<M, T, I> {
    #[inline]
    pub(crate) fn new(at: T, to: I, from: Origin, message: M) -> Self {
        Self { at, to, from, serial: 0, message }
    }

    /// For generated code, which has checked the time and the receiver.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn send(port: &mut Port<Self>, at: T, to: I, from: Origin, message: M) {
        // Two calls, so that the first message of a step goes from registers straight into the port.
        if port.is_empty() {
            port.send(Self::new(at, to, from, message))
        } else {
            Self::send_another(port, at, to, from, message)
        }
    }

    #[inline(never)]
    fn send_another(port: &mut Port<Self>, at: T, to: I, from: Origin, message: M) {
        port.send(Self::new(at, to, from, message));
    }

    /// Sorts as the messages arrive. No worker of a partitioned run needs another's to know this order: the
    /// serial number only parts the messages of one sender.
    #[inline]
    pub(super) fn order(&self) -> (i64, usize, Origin, u64) {
        (self.at.key(), self.to.in_path(), self.from, self.serial)
    }
}

impl<M, T: Time, I> Timed for Envelope<M, T, I> {
    #[inline]
    fn key(&self) -> i64 {
        self.at.key()
    }
}

impl<M: fmt::Debug, T: Time, I: MemberIndex> fmt::Debug for Envelope<M, T, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} for {} at {}", self.message, self.to.in_path(), self.at.into())
    }
}
