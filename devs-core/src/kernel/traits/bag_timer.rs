//! The timer of an atomic model while its rules work through a bag.

use crate::base::{Clock, Deadline, Time};

#[derive(Debug)]
pub struct BagTimer<T> {
    clock: Clock<T>,
    deadline: Deadline<T>,
}

impl<T: Time> BagTimer<T> {
    #[inline]
    pub fn new(clock: Clock<T>) -> Self {
        Self { clock, deadline: Deadline::Ignore }
    }

    #[inline]
    pub(super) fn clock(&self) -> Clock<T> {
        self.clock
    }

    /// Whether the latest rule gave a state, whose `ta` the clock does not show yet.
    #[inline]
    pub(super) fn is_restarting(&self) -> bool {
        matches!(self.deadline, Deadline::Restart)
    }

    #[inline]
    pub(super) fn set_remaining(&mut self, ta: T) {
        self.clock = self.clock.restarted(ta);
    }

    /// A rule gave a state.
    #[inline]
    pub fn restart(&mut self) {
        self.deadline = Deadline::Restart;
    }

    /// A rule said `continue`.
    #[inline]
    pub fn keep(&mut self) {
        let remaining = self.clock.remaining();
        self.clock = self.clock.restarted(remaining);
        self.deadline = match self.deadline {
            Deadline::Ignore => Deadline::Keep,
            Deadline::Restart => match self.clock.now().deadline_after(remaining) {
                Some(time) => Deadline::At(time),
                None => Deadline::__InvalidTa(remaining),
            },
            settled => settled,
        };
    }

    #[inline]
    pub fn deadline(self) -> Deadline<T> {
        self.deadline
    }
}
