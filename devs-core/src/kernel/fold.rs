//! The timer of an atomic model while its rules work through a bag.

use crate::{Atomic, Clock, Deadline, Time};

pub struct Fold<T> {
    clock: Clock<T>,
    deadline: Deadline<T>,
}

impl<T: Time> Fold<T> {
    #[inline]
    pub fn new(clock: Clock<T>) -> Self {
        Self { clock, deadline: Deadline::Ignore }
    }

    /// The clock for the next message. It has to be read before a rule that may say `continue`,
    /// since that rule can change what `ta` reads while the deadline must stay.
    #[inline]
    pub fn clock<A: Atomic<Time = T>>(&mut self, model: &A) -> Clock<T> {
        if matches!(self.deadline, Deadline::Restart) {
            self.clock = self.clock.restarted(model.ta());
        }
        self.clock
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

/// δcon under `#[confluent(external_first)]`.
#[inline]
pub fn external_first<A: Atomic>(
    model: &mut A,
    x: &mut A::Inputs,
    clock: Clock<A::Time>,
) -> Deadline<A::Time> {
    match model.external(x, clock) {
        Deadline::Ignore => model.internal(clock),
        Deadline::Keep => model.internal(clock.restarted(Time::ZERO)),
        moved => return moved,
    }
    Deadline::Restart
}
