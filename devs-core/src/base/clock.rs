//! What a transition knows of time.

use super::time::Time;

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

    /// The time advance that leads from now to `deadline`, and never past it.
    ///
    /// In `f64` there may be none that hits it. The model then wakes a rounding error early, and can
    /// wait again: the second time is exact.
    #[inline]
    pub fn until(&self, deadline: T) -> T {
        let ta = deadline.since(self.now);
        let overshoots = self.now.deadline_after(ta).is_some_and(|reached| reached > deadline);
        if overshoots { ta.just_before() } else { ta }
    }

    /// The clock just after a restart into a state whose time advance is `ta`.
    #[inline]
    #[must_use]
    pub const fn restarted(&self, ta: T) -> Self {
        Self::new(self.now, T::ZERO, ta)
    }
}

/// Which readings of its [`Clock`] can change what a model does. The time that remains always can.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct ClockUse {
    pub now: bool,
    /// That of the present state.
    pub elapsed: bool,
}
