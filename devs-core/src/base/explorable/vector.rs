//! A state, written out as bytes.

use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use crate::base::time::Time;

/// A value that can be part of the state of a search. Derive it.
///
/// Two values that describe themselves alike are taken to behave alike for ever, so the search goes on
/// from only one of them.
///
/// | On a field | Meaning |
/// |---|---|
/// | `#[explore(skip)]` | Leaves it out. It never changes, or neither the model nor a property reads it. |
/// | `#[explore(statistic)]` | Leaves it out of a search `without_statistics`. |
/// | `#[explore(instant)]` | It is a time on the clock, or an `Option` or a list of such. Only its distance from now counts. |
/// | `#[explore(hash)]` | Describes it by its `Hash`. This is for the types of other crates. |
///
/// The parameters of a generic type must be `Explorable` too, and `#[explore(where T: Time)]` on the type adds a bound.
/// If devs-core is renamed, put `#[explore(crate = path)]` there.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be part of the state of a search",
    label = "not `Explorable`",
    note = "on a type of your own, add `#[derive(Explorable)]`",
    note = "mark a field of another crate's type with `#[explore(hash)]`, and one that never changes with `#[explore(skip)]`",
    note = "use a `BTreeMap` or `BTreeSet` for a `HashMap` or `HashSet`, whose order differs from run to run"
)]
pub trait Explorable {
    /// Adds to `state` all that can make a difference. No description may be the start of another one
    /// of the same type, so a list begins with its length.
    fn describe(&self, state: &mut StateVector);

    /// Lets a list of numbers be written in one go.
    #[doc(hidden)]
    #[inline]
    fn __describe_all(values: &[Self], state: &mut StateVector)
    where
        Self: Sized,
    {
        values.iter().for_each(|value| value.describe(state));
    }
}

/// What a field under `#[explore(instant)]` can be.
#[doc(hidden)]
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a time, nor an `Option` or a list of times",
    label = "put `#[explore(instant)]` on the time itself, in a struct of its own"
)]
pub trait Instants {
    fn describe_instants(&self, state: &mut StateVector);
}

/// Numbers that are handed out in rising order, and of which only that order matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(feature = "process"), allow(dead_code))]
pub(crate) enum Serial {
    Member,
    Process,
    Ticket,
    Shift,
    Event,
}

/// What a description keeps of that which a search may leave out.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Detail {
    pub statistics: bool,
    pub serial_numbers: bool,
}

/// Where a random stream is in its sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StreamState {
    pub sequence: u128,
    pub position: u128,
}

/// The description of one state, to which each [`Explorable`] value adds itself.
#[derive(Debug)]
#[cfg_attr(not(all(feature = "explore", feature = "process")), allow(dead_code))]
pub struct StateVector {
    pub(super) bytes: Vec<u8>,
    /// The key of the time.
    now: i64,
    detail: Detail,
    /// Each serial number, with the place in `bytes` for its rank.
    serials: Vec<(Serial, u64, usize)>,
    pub(crate) streams: Vec<StreamState>,
    /// Whether a model knows that it has drawn what is no choice.
    pub(crate) has_drawn: bool,
    /// Whether the same state may behave otherwise at another time.
    pub(crate) depends_on_now: bool,
    /// Whether the description would change if only time passed.
    pub(crate) ages: bool,
    /// Whether the timer that is described next is stopped, and holds the time that is left.
    pub(crate) is_timer_stopped: bool,
}

impl StateVector {
    /// Adds a time on the clock, by its distance from now.
    #[inline]
    pub fn instant<T: Time>(&mut self, time: T) {
        let is_finite = time != T::INFINITY;
        self.ages |= is_finite;
        // For `f64` this is no duration, but a search then adds the time itself, and nothing is lost.
        let distance = if is_finite { time.key().wrapping_sub(self.now) } else { i64::MAX };
        self.bytes.extend_from_slice(&distance.to_le_bytes());
    }

    /// Adds what `describe` adds, unless the search goes without statistics.
    #[inline]
    pub fn statistic(&mut self, describe: impl FnOnce(&mut Self)) {
        if self.detail.statistics {
            describe(self);
        }
    }

    /// Adds all that `value` gives to a hasher.
    #[inline]
    pub fn hashed(&mut self, value: &(impl Hash + ?Sized)) {
        value.hash(&mut Recorder(&mut self.bytes));
    }

    /// Adds the length of a list, and then each of its items.
    pub(crate) fn list<I>(
        &mut self,
        items: impl IntoIterator<Item = I>,
        mut describe: impl FnMut(I, &mut Self),
    ) {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(&[0; 8]);
        let length = items.into_iter().map(|item| describe(item, self)).count() as u64;
        self.bytes[start..start + 8].copy_from_slice(&length.to_le_bytes());
    }

    /// Adds a serial number by its rank among those of its kind in this state. So a state can return,
    /// though the numbers only grow.
    pub(crate) fn serial(&mut self, kind: Serial, number: u64) {
        if self.detail.serial_numbers {
            return self.bytes.extend_from_slice(&number.to_le_bytes());
        }
        self.serials.push((kind, number, self.bytes.len()));
        self.bytes.extend_from_slice(&[0; 4]);
    }

    #[cfg(feature = "cells")]
    pub(crate) fn is_now(&self, time: impl Time) -> bool {
        time.key() == self.now
    }
}

#[cfg(feature = "explore")]
impl StateVector {
    pub(crate) fn new(detail: Detail) -> Self {
        Self {
            bytes: Vec::new(),
            now: 0,
            detail,
            serials: Vec::new(),
            streams: Vec::new(),
            has_drawn: false,
            depends_on_now: false,
            ages: false,
            is_timer_stopped: false,
        }
    }

    /// Empties it, for a state whose clock reads `now`.
    #[inline]
    pub(crate) fn begin(&mut self, now: impl Time) {
        self.bytes.clear();
        self.serials.clear();
        self.streams.clear();
        self.now = now.key();
        self.has_drawn = false;
        self.depends_on_now = false;
        self.ages = false;
    }

    #[inline]
    pub(crate) fn finish(&mut self) -> &[u8] {
        if !self.serials.is_empty() {
            self.rank_serials();
        }
        &self.bytes
    }

    fn rank_serials(&mut self) {
        self.serials.sort_unstable();
        for kind in self.serials.chunk_by(|a, b| a.0 == b.0) {
            for (rank, same) in (0_u32..).zip(kind.chunk_by(|a, b| a.1 == b.1)) {
                for &(_, _, place) in same {
                    self.bytes[place..place + 4].copy_from_slice(&rank.to_le_bytes());
                }
            }
        }
    }
}

/// Keeps what it is given.
struct Recorder<'a>(&'a mut Vec<u8>);

impl Hasher for Recorder<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    /// Only the owner of a hasher asks for this.
    fn finish(&self) -> u64 {
        0
    }
}
