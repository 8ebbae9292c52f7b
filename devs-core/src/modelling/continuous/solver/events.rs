//! What happens in an instant: the start, events and inputs.

use std::format;
use std::mem;

use super::state::{Solver, State};
use super::system::System;
use super::writer::{Watched, Writer};
use crate::base::ErrorKind;
use crate::modelling::continuous::numbers::{Signal, Trajectory};

/// Two events are crowded if this share of the clock's reading, or less, lies between them. That is a few
/// thousand of its smallest steps, so a series is stopped before rounding can hide its next event.
const CROWDED: f64 = 1e-12;

/// A crowded event adds a third of this. One in the very same instant adds 1, since inputs can cause those.
const MOST_CROWDING: u32 = 99;

impl Solver {
    /// Starts at `now`, from the values that it last had.
    pub(in crate::modelling::continuous) fn start(&mut self, system: &impl System, now: f64) {
        let State { method, quantum, now: then, ref x, .. } = self.state;
        let variables = 0..self.layout.variables.len();
        let values = x[variables.clone()].iter().map(|x| x.from(then).value());
        let mut state = State::new(&self.layout, values, method, quantum);
        state.now = now;
        state.x.iter_mut().for_each(|x| x.since = now);
        *self = Self::new(self.layout.clone(), state);

        self.touched.extend(variables.map(|variable| (variable, f64::NAN)));
        self.restart(system, true);
    }

    /// Runs the block of the event that is due first, if one is.
    #[inline]
    pub(in crate::modelling::continuous) fn react<S: System>(&mut self, system: &mut S) {
        if let Some(condition) = self.state.due.pop_front() {
            self.count_crowding(condition);
            let member = self.layout.conditions.member(condition);
            self.change(system, |system, values| S::__react(system, member, values));
        }
    }

    /// Lets `change` set variables, inputs and parameters, and goes on from there.
    pub(in crate::modelling::continuous) fn change<S: System>(
        &mut self,
        system: &mut S,
        change: impl FnOnce(&mut Watched<'_, S>, &mut Writer<'_>),
    ) {
        let Self { layout, state, touched, .. } = self;
        let mut watched = Watched { system, is_changed: false };
        change(&mut watched, &mut Writer { now: state.now, layout, slots: &mut state.x, touched });

        touched.retain(|(slot, before)| state.x[*slot].signal.value() != *before);
        touched.sort_unstable_by_key(|(slot, _)| *slot);
        touched.dedup_by_key(|(slot, _)| *slot);
        self.restart(watched.system, watched.is_changed);
    }

    /// Goes on from the values of the slots that have been touched.
    fn restart(&mut self, system: &impl System, is_all_stale: bool) {
        let mut touched = mem::take(&mut self.touched);
        for (slot, _) in &touched {
            self.take_up(*slot);
        }
        if is_all_stale {
            (0..self.layout.equations()).for_each(|equation| self.stale.add(equation));
        }
        touched.retain(|(slot, _)| *slot < self.layout.variables.len());
        // Each round gives q one more term.
        for _ in 0..self.state.method.order() {
            touched.iter().for_each(|(variable, _)| self.quantize_explicitly(*variable));
            touched.iter().for_each(|(variable, _)| self.plan_step(*variable));
            self.settle_derivatives(system);
        }
        self.settle(system);
        touched.clear();
        self.touched = touched;
    }

    /// Makes stale what depends on a slot that has been set.
    fn take_up(&mut self, slot: usize) {
        let state = &mut self.state;
        let mut signal = state.x[slot].signal;
        if slot < self.layout.variables.len() {
            signal = Signal::constant(signal.value());
            self.stale.add(slot);
        } else {
            state.missing.retain(|input| *input != slot);
        }
        state.x[slot] = Trajectory { since: state.now, signal };
        state.q[slot] = state.x[slot];
        self.stale.add_all(&state.readers[slot].of_q);
        self.stale.add_all(&state.readers[slot].of_x);
        if !signal.is_finite() {
            let message =
                format!("`{}` has been given the value {signal:?}", self.layout.slot_name(slot));
            self.fail(ErrorKind::Failed, message);
        }
    }

    fn count_crowding(&mut self, condition: usize) {
        let now = self.state.now;
        let record = &mut self.state.conditions[condition];
        record.crowding = match record.last_event.replace(now) {
            Some(last) if last == now => record.crowding + 1,
            Some(last) if now - last <= CROWDED * now => record.crowding + MOST_CROWDING / 3,
            _ => 0,
        };
        if record.crowding >= MOST_CROWDING {
            let message = format!(
                "the events of {} pile up at this time (Zeno behaviour); end the series with a mode of rest, \
                 or part two levels that switch back and forth",
                self.layout.equation_name(self.layout.first_condition() + condition)
            );
            self.fail(ErrorKind::ZeroDelayLoop, message);
        }
    }
}
