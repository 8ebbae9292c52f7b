//! A cell that tells its neighbours of a change as soon as it plans it.
//!
//! A plain cell tells them when the change happens, which leaves no lookahead. This one sends the change at once, to
//! arrive at its time, and sends a retraction after it if it cancels the change.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::fmt;

use devs_macros::atomic;

use super::cell::Cell;
use super::rule::Rule;
use crate::base::{Clock, Deadline, Explorable, Result, StateVector, Time};
use crate::kernel::traits::Atomic;

/// A state that a cell will take, or with `None` the word that it will not after all. It wraps its content, since
/// that may be an `Option` too.
pub(super) type Notice<S> = Option<(S,)>;

/// A cell of a [`DistributedSpace`](super::DistributedSpace).
#[atomic(crate = crate)]
#[time(T)]
#[inputs(neighbour: (usize, Notice<R::State>))]
#[outputs(planned: (T, Notice<R::State>), changed: R::State)]
#[independent_of(now, elapsed)]
#[derive(Clone, serde::Serialize, serde::Deserialize)]
#[serde(bound(
    serialize = "R: serde::Serialize, R::State: serde::Serialize, T: serde::Serialize",
    deserialize = "R: serde::Deserialize<'de>, R::State: serde::Deserialize<'de>, T: serde::Deserialize<'de>"
))]
pub struct DistributedCell<R: Rule<D, T>, const D: usize = 2, T: Time = f64> {
    cell: Cell<R, D, T>,
    /// The changes on their way, as the neighbours will know them once `unsent` has gone out.
    announced: VecDeque<(T, R::State)>,
    unsent: Vec<(T, Notice<R::State>)>,
    /// Whether its rule has yet to be asked for the first time.
    is_new: bool,
    /// The time of its last transition.
    last: T,
}

impl<R: Rule<D, T>, const D: usize, T: Time> DistributedCell<R, D, T> {
    pub(super) fn new(cell: Cell<R, D, T>) -> Self {
        Self { cell, announced: VecDeque::new(), unsent: Vec::new(), is_new: true, last: T::ZERO }
    }

    /// The state that it shows.
    pub fn state(&self) -> &R::State {
        self.cell.state()
    }

    /// Its rule.
    pub fn rule(&self) -> &R {
        self.cell.rule()
    }

    fn next(&self) -> T {
        if self.is_new || !self.unsent.is_empty() {
            self.last
        } else {
            self.announced.front().map_or(T::INFINITY, |(time, _)| *time)
        }
    }

    /// Ends what λ has done, and returns whether the rule is to be asked.
    fn take_due(&mut self, now: T) -> bool {
        self.unsent.clear();
        self.cell.take_due(now);
        self.announced.pop_front_if(|(time, _)| *time <= now).is_some() || self.is_new
    }

    /// Returns whether a neighbour has changed.
    fn listen(&mut self, x: &DistributedCellInputs<R, D, T>) -> bool {
        let has_retractions = x.neighbour.iter().any(|(_, notice)| notice.is_none());
        let mut has_heard = false;
        let mut notices = x.neighbour.iter();
        while let Some((slot, notice)) = notices.next() {
            let is_last_word = !has_retractions || notices.clone().all(|(later, _)| later != slot);
            if let Some((state,)) = notice.as_ref().filter(|_| is_last_word) {
                self.cell.hear(*slot, state.clone());
                has_heard = true;
            }
        }
        has_heard
    }

    fn go_on(&mut self, asks_rule: bool, clock: Clock<T>) -> Deadline<T> {
        self.last = clock.now();
        if asks_rule {
            self.is_new = false;
            self.cell.consider(clock.now());
            // What an answer leaves as it was lies before all that it changes.
            let coming = &self.cell.timeline.coming;
            let both = self.announced.len().min(coming.len());
            let is_kept = |&place: &usize| {
                let (time, state) = &self.announced[place];
                coming.get(place) == Some((*time, state))
            };
            let kept = (0..both).rfind(is_kept).map_or(0, |last| last + 1);
            self.unsent.extend(self.announced.drain(kept..).map(|(time, _)| (time, None)));
            for (time, state) in coming.from(kept) {
                self.unsent.push((time, Some((state.clone(),))));
                self.announced.push_back((time, state.clone()));
            }
        }
        Deadline::At(self.next())
    }
}

impl<R: Rule<D, T>, const D: usize, T: Time> Atomic for DistributedCell<R, D, T> {
    fn start_at(&mut self, now: T) {
        self.last = now;
    }

    fn ta(&self) -> T {
        self.next().since(self.last)
    }

    fn output(&self, y: &mut Self::Outputs, clock: Clock<T>) {
        y.planned.extend(self.unsent.iter().cloned());
        y.changed.extend(self.cell.timeline.due(clock.now()).cloned());
    }

    fn internal(&mut self, clock: Clock<T>) {
        let has_changed = self.take_due(clock.now());
        self.go_on(has_changed, clock);
    }

    fn external(&mut self, x: &mut Self::Inputs, clock: Clock<T>) -> Deadline<T> {
        let has_heard = self.listen(x);
        self.go_on(has_heard, clock)
    }

    fn confluent(&mut self, x: &mut Self::Inputs, clock: Clock<T>) -> Deadline<T> {
        let has_changed = self.take_due(clock.now());
        let has_heard = self.listen(x);
        self.go_on(has_changed || has_heard, clock)
    }

    fn __colour(&self) -> Option<[u8; 3]> {
        self.cell.__colour()
    }

    fn __check(&self) -> Result<()> {
        self.cell.__check()
    }

    fn __deadline(&self) -> Option<T> {
        Some(self.next())
    }
}

impl<R, const D: usize, T: Time> Explorable for DistributedCell<R, D, T>
where
    R: Rule<D, T, State: Explorable> + Explorable,
{
    fn describe(&self, state: &mut StateVector) {
        (&self.cell, self.is_new).describe(state);
        state.list(&self.unsent, |(time, notice), state| {
            state.instant(*time);
            notice.describe(state);
        });
    }
}

/// The state alone, which keeps a trace short.
impl<R: Rule<D, T>, const D: usize, T: Time> fmt::Debug for DistributedCell<R, D, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cell.fmt(f)
    }
}
