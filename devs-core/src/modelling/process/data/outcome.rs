//! What a wait gives.

use std::fmt;

use crate::base::Explorable;

/// Which wait of a `first(..)` was met, with what it gave. A `match` needs arms only for those that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[expect(missing_docs, reason = "the names count the waits")]
#[must_use = "this tells which wait was met; if that does not matter, write `_ = first(..).await`"]
#[explore(crate = crate)]
pub enum Which<A, B, C = NoWait, D = NoWait, E = NoWait, F = NoWait> {
    First(A),
    Second(B),
    Third(C),
    Fourth(D),
    Fifth(E),
    Sixth(F),
}

/// What a wait gives that a `first(..)` does not have. There is no such value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub enum NoWait {}

/// A wait that ended before it was met. After a `put` it has the item, of type `I`.
#[derive(Clone, Copy, Debug, PartialEq, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct Unfinished<T = f64, I = ()> {
    pub(crate) reason: Reason,
    pub(crate) remaining: T,
    pub(crate) item: I,
}

impl<T: Copy, I> Unfinished<T, I> {
    /// Why it ended.
    pub fn reason(&self) -> Reason {
        self.reason
    }

    /// What was left of a `hold`. After any other wait this is 0.
    pub fn remaining(&self) -> T {
        self.remaining
    }

    /// The item or the amount of a `put` that found no room.
    pub fn into_item(self) -> I {
        self.item
    }
}

/// Why a wait ended before it was met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[explore(crate = crate)]
pub enum Reason {
    /// The time of `.within` ran out.
    TimedOut,
    /// Another process called `interrupt`.
    Interrupted,
    /// The process lost units that it had seized with
    /// [`Preemption::Interrupt`](crate::process::Preemption::Interrupt).
    Preempted,
}

impl<T, I> fmt::Display for Unfinished<T, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.reason {
            Reason::TimedOut => "the wait timed out",
            Reason::Interrupted => "the wait was interrupted",
            Reason::Preempted => "the process was pre-empted",
        })
    }
}

impl<T: fmt::Debug, I: fmt::Debug> std::error::Error for Unfinished<T, I> {}
