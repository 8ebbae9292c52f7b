//! A Cell-DEVS cell on a grid.

use alloc::vec::Vec;
use core::fmt;

use devs_macros::atomic;

use super::grid::Grid;
use super::known::Known;
use super::rule::{Neighbours, Rule};
use super::timeline::Timeline;
use crate::base::{Clock, Deadline, Explorable, Result, StateVector, Time};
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
// The timeline tells a search if the rule reads the time.
#[independent_of(now, elapsed)]
#[derive(Clone)]
pub struct Cell<R: Rule<D, T>, const D: usize = 2, T: Time = f64> {
    pub(super) rule: R,
    pub(super) neighbours: Known<R::State>,
    pub(super) timeline: Timeline<R::State, T>,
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
        let slots = self.around(index).map(|neighbour| neighbour.map(&first_state));
        Cell {
            rule,
            neighbours: Known::new(self.neighbourhood, slots),
            timeline: Timeline::new(first_state(index)),
        }
    }
}

impl<R: Rule<D, T>, const D: usize, T: Time> Cell<R, D, T> {
    /// Its state.
    pub fn state(&self) -> &R::State {
        self.timeline.state()
    }

    /// Its rule.
    pub fn rule(&self) -> &R {
        &self.rule
    }

    #[inline]
    pub(super) fn hear(&mut self, slot: usize, state: R::State) {
        self.neighbours.learn(slot, state);
        self.timeline.is_stale = true;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn take_due(&mut self, now: T) {
        if self.timeline.take_due(now) {
            self.timeline.is_stale = true;
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn consider(&mut self, now: T) {
        let Self { rule, neighbours, timeline } = self;
        timeline.consider(
            now,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |own, occasion| {
                neighbours.read(
                    #[cfg_attr(not(debug_assertions), inline(always))]
                    |neighbourhood, states| {
                        rule.next(own, Neighbours { states, neighbourhood, occasion })
                    },
                )
            },
        );
    }
}

impl<R: Rule<D, T>, const D: usize, T: Time> Atomic for Cell<R, D, T> {
    fn start_at(&mut self, now: T) {
        self.timeline.last = now;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn ta(&self) -> T {
        self.timeline.ta()
    }

    #[inline]
    fn output(&self, y: &mut Self::Outputs, clock: Clock<T>) {
        y.changed.extend(self.timeline.due(clock.now()).cloned());
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn internal(&mut self, clock: Clock<T>) {
        self.take_due(clock.now());
        self.consider(clock.now());
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn external(&mut self, x: &mut Self::Inputs, clock: Clock<T>) -> Deadline<T> {
        for (slot, state) in x.neighbour.drain() {
            self.hear(slot, state);
        }
        if let Some(state) = x.set.drain().last() {
            self.timeline.set(state, clock.now());
        }
        self.consider(clock.now());
        Deadline::Restart
    }

    fn confluent(&mut self, x: &mut Self::Inputs, clock: Clock<T>) -> Deadline<T> {
        self.take_due(clock.now());
        self.external(x, clock)
    }

    fn __colour(&self) -> Option<[u8; 3]> {
        R::colour(self.state())
    }

    #[inline]
    fn __check(&self) -> Result<()> {
        self.timeline.check()
    }
}

impl<R, const D: usize, T: Time> Explorable for Cell<R, D, T>
where
    R: Rule<D, T, State: Explorable> + Explorable,
{
    fn describe(&self, state: &mut StateVector) {
        let neighbours = self.neighbours.read(|neighbourhood, slots| (neighbourhood, slots));
        (&self.rule, neighbours, &self.timeline).describe(state);
    }
}

/// The state alone, which keeps a trace short.
impl<R: Rule<D, T>, const D: usize, T: Time> fmt::Debug for Cell<R, D, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.state().fmt(f)
    }
}
