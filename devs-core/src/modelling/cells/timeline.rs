//! The state of a cell through time: what the delays of Cell-DEVS mean, on a grid or a graph.

use core::sync::atomic::AtomicBool;

use super::change::{Cancels, Change};
use super::coming::{Coming, Fault};
use super::occasion::Occasion;
use crate::base::{Cause, Clock, Error, ErrorKind, Explorable, Result, StateVector, Time};

#[derive(Clone)]
pub(super) struct Timeline<S, T> {
    /// The state that the neighbours know.
    pub shown: S,
    pub coming: Coming<S, T>,
    /// The time of the last transition.
    pub last: T,
    /// Whether the rule has answered at that time, and the answer can still be taken back.
    pub is_answered: bool,
    /// Whether the rule is to be asked: the cell is new, or something has changed since.
    pub is_stale: bool,
    has_read_time: bool,
    /// Whether its space has listed it for a transition in this step. It lies here, where it takes no room.
    pub is_listed: bool,
}

impl<S, T: Time> Timeline<S, T> {
    pub(super) fn new(shown: S) -> Self {
        Self {
            shown,
            coming: Coming::None,
            last: T::ZERO,
            is_answered: false,
            is_stale: true,
            has_read_time: false,
            is_listed: false,
        }
    }

    /// The state that the rule builds on.
    #[inline]
    pub(super) fn state(&self) -> &S {
        self.taken().unwrap_or(&self.shown)
    }

    /// The state of a cell that changes at once.
    #[inline]
    pub(super) fn taken(&self) -> Option<&S> {
        self.coming.as_many()?.taken.as_ref()
    }

    #[inline]
    pub(super) fn due(&self, now: T) -> Option<&S> {
        self.coming.first().filter(|(time, _)| *time <= now).map(|(_, state)| state)
    }

    /// In `f64` it can fall short of a change by a rounding. The cell then finds nothing due, and waits again.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn ta(&self) -> T {
        match (self.fault(), self.coming.first()) {
            // The simulator refuses it.
            (Some(Fault::Delay(delay)), _) => delay,
            _ if self.is_stale => T::ZERO,
            (_, Some((time, _))) => Clock::new(self.last, T::ZERO, T::ZERO).until(time),
            (_, None) => T::INFINITY,
        }
    }

    #[inline]
    fn fault(&self) -> Option<Fault<T>> {
        self.coming.as_many()?.fault
    }

    #[inline]
    pub(super) fn check(&self) -> Result<()> {
        self.fault().map_or(Ok(()), refuse)
    }

    /// Shows the change that is due, and returns whether there is one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn take_due(&mut self, now: T) -> bool {
        if self.due(now).is_none() {
            return false;
        }
        if let Some(state) = self.coming.take_first() {
            self.shown = state;
        }
        self.is_answered = false;
        true
    }
}

#[cold]
fn refuse<T: Time>(fault: Fault<T>) -> Result<()> {
    match fault {
        // The simulator finds that it overflows.
        Fault::Delay(delay) if delay >= T::ZERO => Ok(()),
        Fault::Delay(delay) => Err(Error::new(Cause::InvalidCellDelay { delay: delay.into() })),
        Fault::Mixed => Err(Error::stated(
            ErrorKind::InvalidDelay,
            "the cell's rule mixes `Change::at_once` with changes that delay the state; use one of the two throughout",
        )),
    }
}

impl<S: Clone + PartialEq, T: Time> Timeline<S, T> {
    /// Has the cell take `state` now, in place of all changes but one that is due.
    pub(super) fn set(&mut self, state: S, now: T) {
        while self.coming.len() > usize::from(self.due(now).is_some()) {
            self.coming.cancel_last();
        }
        self.coming.confirm_answer();
        self.is_answered = false;
        self.is_stale = true;
        if self.taken().is_some() {
            self.coming.many().taken = Some(state.clone());
        }
        if state != *self.last_shown() {
            self.coming.add(now, state);
        }
    }

    /// Ends a transition, in which `rule` is asked if that is needed. A change that is due has happened for good, so
    /// the rule waits until the cell has taken it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn consider(
        &mut self,
        now: T,
        rule: impl FnOnce(&S, Occasion<'_, S>) -> Change<S, T>,
    ) {
        // Mostly there is nothing to wait for or to take back, and the rule is compiled for that case.
        if matches!(self.coming, Coming::None) && self.is_stale {
            self.last = now;
            self.ask(now, rule);
        } else {
            self.reconsider(now, rule);
        }
    }

    #[inline(never)]
    fn reconsider(&mut self, now: T, rule: impl FnOnce(&S, Occasion<'_, S>) -> Change<S, T>) {
        self.is_answered &= self.last == now;
        self.last = now;
        if !self.is_stale || self.due(now).is_some() {
            return;
        }
        if self.is_answered {
            self.coming.take_back_answer();
        } else {
            self.coming.confirm_answer();
        }
        self.ask(now, rule);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn ask(&mut self, now: T, rule: impl FnOnce(&S, Occasion<'_, S>) -> Change<S, T>) {
        self.is_stale = false;
        self.is_answered = true;

        let is_time_read = AtomicBool::new(false);
        let change = rule(self.state(), Occasion::new(&self.shown, now.to_f64(), &is_time_read));
        self.has_read_time |= is_time_read.into_inner();
        match now.deadline_after(change.delay) {
            None => self.coming.many().fault = Some(Fault::Delay(change.delay)),
            Some(time) if change.is_at_once || self.taken().is_some() => {
                self.take_at_once(change, time)
            }
            Some(time) => self.delay_state(change, time),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn delay_state(&mut self, Change { state, cancels, .. }: Change<S, T>, time: T) {
        if state == *self.last_shown() {
            return;
        }
        while self.coming.last().is_some_and(|(other, _)| cancels == Cancels::All || other >= time)
        {
            self.coming.cancel_last();
        }
        if state != *self.last_shown() && time < T::INFINITY {
            self.coming.add(time, state);
        }
    }

    #[inline(never)]
    fn take_at_once(&mut self, Change { state, cancels, is_at_once, .. }: Change<S, T>, time: T) {
        self.is_answered = false;
        if state == *self.state() {
            return;
        }
        let many = self.coming.many();
        if !is_at_once || many.taken.is_none() && !many.changes.is_empty() {
            many.fault = Some(Fault::Mixed);
            return;
        }
        many.taken = Some(state.clone());
        let outputs = &mut many.changes;
        let earlier = outputs.partition_point(|(other, _)| *other < time);
        let cancelled = match cancels {
            Cancels::All => 0..outputs.len(),
            Cancels::Overtaken => earlier..outputs.len(),
            Cancels::Simultaneous => earlier..outputs.partition_point(|(other, _)| *other <= time),
        };
        outputs.drain(cancelled.clone());
        if time < T::INFINITY {
            outputs.insert(cancelled.start, (time, state));
        }
    }

    #[inline]
    fn last_shown(&self) -> &S {
        self.coming.last().map_or(&self.shown, |(_, state)| state)
    }
}

impl<S: Explorable, T: Time> Explorable for Timeline<S, T> {
    fn describe(&self, state: &mut StateVector) {
        fn describe_change<S: Explorable>(
            (time, change): (impl Time, &S),
            state: &mut StateVector,
        ) {
            state.instant(time);
            change.describe(state);
        }

        // What came before matters only to a second answer in the same instant.
        let can_take_back = self.is_answered && state.is_now(self.last);
        (&self.shown, self.taken(), self.is_stale, can_take_back).describe(state);
        state.list(self.coming.from(0), describe_change);
        if can_take_back {
            state.ages = true;
            state.list(self.coming.before_answer(), describe_change);
        }
        state.depends_on_now |= self.has_read_time;
    }
}
