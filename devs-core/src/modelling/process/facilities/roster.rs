//! A capacity that changes by shifts.

use std::vec::Vec;

use crate::base::{Explorable, StateVector, Time};
use crate::modelling::stats::TimeWeighted;

#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Roster<T> {
    shifts: Vec<Shift<T>>,
    /// The index of the shift that is on.
    current: usize,
    /// When it ends.
    end: T,
    pub largest: usize,
}

#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Shift<T> {
    length: T,
    capacity: usize,
}

impl<T: Time> Roster<T> {
    #[track_caller]
    pub(super) fn new(shifts: impl IntoIterator<Item = (T, usize)>) -> Self {
        let shifts =
            Vec::from_iter(shifts.into_iter().map(|(length, capacity)| Shift { length, capacity }));
        for Shift { length, .. } in &shifts {
            assert!(*length > T::ZERO, "the length of a shift is positive, and {length} is not");
        }
        let largest = shifts.iter().map(|shift| shift.capacity).max();
        let largest = largest.expect("a roster has at least one shift");
        Self { shifts, current: 0, end: T::INFINITY, largest }
    }

    pub(crate) fn capacity(&self) -> usize {
        self.shifts[self.current].capacity
    }

    /// Begins the current shift at `now`, and returns its end.
    pub(crate) fn begin(&mut self, now: T) -> T {
        self.end = now.deadline_after(self.shifts[self.current].length).unwrap_or(T::INFINITY);
        self.end
    }

    /// Begins the next shift, and returns its end, unless it is too short to move the clock.
    pub(crate) fn change(&mut self) -> Option<T> {
        let now = self.end;
        self.current = (self.current + 1) % self.shifts.len();
        Some(self.begin(now)).filter(|&end| end > now)
    }

    /// Brings `capacity` up to `now`. A passive model does not wake for its shifts.
    pub(super) fn catch_up(mut self, capacity: &mut TimeWeighted, now: T) {
        while self.end < now {
            let start = self.end;
            if self.change().is_none() {
                break;
            }
            capacity.set(start, self.capacity() as f64);
        }
    }
}

impl<T: Time> Explorable for Roster<T> {
    fn describe(&self, state: &mut StateVector) {
        state.list(&self.shifts, |shift, state| {
            (shift.length.key(), shift.capacity).describe(state)
        });
        self.current.describe(state);
        state.instant(self.end);
    }
}
