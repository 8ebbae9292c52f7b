//! A Cell-DEVS cell.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use devs_macros::atomic;

use super::grid::Grid;
use super::neighbourhood::Neighbourhood;
use super::rule::{Change, Neighbours, Rule};
use crate::base::{Cause, Clock, Deadline, Error, Explorable, Result, StateVector, Time};
use crate::kernel::traits::Atomic;

/// A cell that follows the rule `R`. [`Space`](super::Space) wires cells, and [`Grid::cells`] makes them
/// for a coupled model of your own.
#[atomic(crate = crate)]
#[time(T)]
#[inputs(
    /// A neighbour's new state, after its slot from [`Grid::listeners`].
    neighbour: (usize, R::State),
    /// A state to take at once, in place of any change that is on its way.
    set: R::State,
)]
#[outputs(
    /// The cell's new state.
    changed: R::State,
)]
#[independent_of(now, elapsed)]
#[derive(Clone)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound(
        serialize = "R: serde::Serialize, R::State: serde::Serialize, T: serde::Serialize",
        deserialize = "R: serde::Deserialize<'de>, R::State: serde::Deserialize<'de>, T: serde::Deserialize<'de>"
    ))
)]
pub struct Cell<R: Rule<D, T>, const D: usize = 2, T: Time = f64> {
    #[cfg_attr(feature = "serde", serde(default, with = "crate::modelling::type_name"))]
    rule_type: PhantomData<R>,
    rule: R,
    state: R::State,
    #[cfg_attr(feature = "serde", serde(with = "wrapped"))]
    pub(super) neighbours: Box<[Option<R::State>]>,
    neighbourhood: Neighbourhood,
    /// The changes on their way, in the order of their times.
    pub(super) coming: VecDeque<(T, R::State)>,
    /// When the rule was last asked, and what was coming before that instant.
    asked: Option<T>,
    came_before: VecDeque<(T, R::State)>,
    /// How many changes at the front of `coming` and `came_before` are known to be the same. Only the
    /// rest are copied between the two, so that a step does not cost more with many on their way.
    #[cfg_attr(feature = "serde", serde(skip))]
    shared: usize,
    ta: T,
}

impl<const D: usize> Grid<D> {
    /// A cell for each position, by index, with the rule and first state that `make` gives it.
    pub fn cells<R: Rule<D, T>, T: Time>(
        &self,
        make: impl FnMut([usize; D]) -> (R, R::State),
    ) -> Vec<Cell<R, D, T>> {
        let (rules, states): (Vec<_>, Vec<_>) =
            (0..self.len()).map(|index| self.position(index)).map(make).unzip();
        let each = rules.into_iter().enumerate();
        each.map(|(index, rule)| self.cell(index, rule, |index| states[index].clone())).collect()
    }

    /// The cell with this index. `first_state` gives that of any cell.
    pub(super) fn cell<R: Rule<D, T>, T: Time>(
        &self,
        index: usize,
        rule: R,
        first_state: impl Fn(usize) -> R::State,
    ) -> Cell<R, D, T> {
        Cell {
            rule_type: PhantomData,
            rule,
            state: first_state(index),
            neighbours: self.around(index).map(|neighbour| neighbour.map(&first_state)).collect(),
            neighbourhood: self.neighbourhood,
            coming: VecDeque::new(),
            asked: None,
            came_before: VecDeque::new(),
            shared: 0,
            // A first transition asks the rule.
            ta: T::ZERO,
        }
    }
}

impl<R: Rule<D, T>, const D: usize, T: Time> Cell<R, D, T> {
    /// The state that it shows.
    pub fn state(&self) -> &R::State {
        &self.state
    }

    /// Its rule.
    pub fn rule(&self) -> &R {
        &self.rule
    }

    pub(super) fn due(&self, now: T) -> Option<&R::State> {
        self.coming.front().filter(|(time, _)| *time <= now).map(|(_, state)| state)
    }

    fn listen(&mut self, x: &mut CellInputs<R, D, T>, now: T) {
        for (slot, state) in x.neighbour.drain() {
            self.neighbours[slot] = Some(state);
        }
        if let Some(state) = x.set.drain().last() {
            self.keep_first(usize::from(self.due(now).is_some()));
            self.asked = None;
            if state != *self.last_state() {
                self.coming.push_back((now, state));
            }
        }
    }

    pub(super) fn take_due(&mut self, now: T) {
        if let Some((_, state)) = self.coming.pop_front_if(|(time, _)| *time <= now) {
            self.state = state;
            self.asked = None;
            if self.shared > 0 {
                self.came_before.pop_front();
                self.shared -= 1;
            }
        }
    }

    /// Cancels all changes on their way but the first `count`.
    fn keep_first(&mut self, count: usize) {
        self.coming.truncate(count);
        self.shared = self.shared.min(count);
    }

    /// Takes back an earlier answer of this instant. If there is none, it notes what to go back to.
    fn prepare_for_answer(&mut self, now: T) {
        let (from, to) = if self.asked.replace(now) == Some(now) {
            (&self.came_before, &mut self.coming)
        } else {
            (&self.coming, &mut self.came_before)
        };
        to.truncate(self.shared);
        to.extend(from.range(self.shared..).cloned());
        self.shared = to.len();
    }

    /// A change that is due has happened for good, so the rule waits until the cell has taken it.
    pub(super) fn consider(&mut self, clock: Clock<T>) {
        let now = clock.now();
        if self.due(now).is_none() {
            self.prepare_for_answer(now);
            let around = Neighbours { states: &self.neighbours, neighbourhood: self.neighbourhood };
            let change = self.rule.next(&self.state, around);
            let Some(time) = now.deadline_after(change.delay) else {
                // The simulator refuses it.
                self.ta = change.delay;
                return;
            };
            self.schedule(change, time);
        }
        self.ta = self.coming.front().map_or(T::INFINITY, |(time, _)| clock.until(*time));
    }

    fn schedule(&mut self, Change { state, is_inertial, .. }: Change<R::State, T>, time: T) {
        if state == *self.last_state() {
            return;
        }
        self.keep_first(
            self.coming.partition_point(|(earlier, _)| !is_inertial && *earlier < time),
        );
        if state != *self.last_state() && time < T::INFINITY {
            // Most cells never have a second change on its way.
            self.coming.reserve_exact(usize::from(self.coming.is_empty()));
            self.coming.push_back((time, state));
        }
    }

    fn last_state(&self) -> &R::State {
        self.coming.back().map_or(&self.state, |(_, state)| state)
    }
}

impl<R: Rule<D, T>, const D: usize, T: Time> Atomic for Cell<R, D, T> {
    fn ta(&self) -> T {
        self.ta
    }

    fn output(&self, y: &mut Self::Outputs, clock: Clock<T>) {
        y.changed.extend(self.due(clock.now()).cloned());
    }

    fn internal(&mut self, clock: Clock<T>) {
        let is_early = self.coming.front().is_some_and(|(time, _)| *time > clock.now());
        if is_early {
            // In `f64` the timer can fall short by a rounding.
            self.ta = clock.until(self.coming[0].0);
        } else {
            self.take_due(clock.now());
            self.consider(clock);
        }
    }

    fn external(&mut self, x: &mut Self::Inputs, clock: Clock<T>) -> Deadline<T> {
        self.listen(x, clock.now());
        self.consider(clock);
        Deadline::Restart
    }

    fn confluent(&mut self, x: &mut Self::Inputs, clock: Clock<T>) -> Deadline<T> {
        self.take_due(clock.now());
        self.external(x, clock)
    }

    #[inline]
    fn __check(&self) -> Result<()> {
        if self.ta >= T::ZERO {
            Ok(())
        } else {
            Err(Error::new(Cause::InvalidCellDelay { delay: self.ta.into() }))
        }
    }
}

/// The state alone, which keeps a trace short.
impl<R, const D: usize, T: Time> Explorable for Cell<R, D, T>
where
    R: Rule<D, T, State: Explorable> + Explorable,
{
    fn describe(&self, state: &mut StateVector) {
        (&self.rule, &self.state, &self.neighbours, self.neighbourhood).describe(state);
        // What came before matters only to a second answer in the same instant.
        let is_asked = self.asked.is_some_and(|asked| state.is_now(asked));
        is_asked.describe(state);
        state.ages |= is_asked;
        for changes in
            [Some(&self.coming), is_asked.then_some(&self.came_before)].into_iter().flatten()
        {
            state.list(changes, |(time, change), state| {
                state.instant(*time);
                change.describe(state);
            });
        }
    }
}

impl<R: Rule<D, T>, const D: usize, T: Time> fmt::Debug for Cell<R, D, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.state.fmt(f)
    }
}

/// A state may itself be an `Option`, and CBOR has one `null`.
#[cfg(feature = "serde")]
mod wrapped {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Box, Vec};

    pub(super) fn serialize<S: Serialize, To: Serializer>(
        states: &[Option<S>],
        to: To,
    ) -> Result<To::Ok, To::Error> {
        to.collect_seq(states.iter().map(|state| state.as_ref().map(|state| (state,))))
    }

    pub(super) fn deserialize<'de, S: Deserialize<'de>, From: Deserializer<'de>>(
        from: From,
    ) -> Result<Box<[Option<S>]>, From::Error> {
        Ok(Vec::<Option<(S,)>>::deserialize(from)?
            .into_iter()
            .map(|state| Some(state?.0))
            .collect())
    }
}
