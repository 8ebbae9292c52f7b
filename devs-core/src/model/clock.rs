//! What a transition knows of time.

use crate::Time;

/// The time as λ and the transitions see it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock<T = f64> {
    now: T,
    elapsed: T,
    remaining: T,
}

impl<T: Time> Clock<T> {
    /// A clock with these readings, to call one function of a model in a test.
    #[inline]
    pub const fn new(now: T, elapsed: T, remaining: T) -> Self {
        Self { now, elapsed, remaining }
    }

    /// The simulated time.
    #[inline]
    pub const fn now(&self) -> T {
        self.now
    }

    /// e: the time since the last transition. An ignored message does not count as one.
    #[inline]
    pub const fn elapsed(&self) -> T {
        self.elapsed
    }

    /// σ: the time left until the deadline. It is exactly 0 at the deadline, and infinite in a
    /// passive state.
    #[inline]
    pub const fn remaining(&self) -> T {
        self.remaining
    }

    /// The clock just after a restart into a state whose time advance is `ta`.
    #[inline]
    #[must_use]
    pub const fn restarted(&self, ta: T) -> Self {
        Self::new(self.now, T::ZERO, ta)
    }
}
