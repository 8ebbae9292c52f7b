//! The values and the parameters, as the block of an event changes them.

use std::ops::{Deref, DerefMut};
use std::vec::Vec;

use super::layout::{Layout, Member};
use super::reader::{Purpose, Reader};
use crate::modelling::continuous::numbers::{Signal, Trajectory};

/// The values at one time, with a note of each that may have changed.
#[derive(Debug)]
pub struct Writer<'a> {
    pub(super) now: f64,
    pub(super) layout: &'a Layout,
    pub(super) slots: &'a mut [Trajectory],
    /// Each with the value that it had.
    pub(super) touched: &'a mut Vec<(usize, f64)>,
}

impl Writer<'_> {
    #[inline]
    pub fn reader(&self) -> Reader<'_> {
        Reader { now: self.now, layout: self.layout, slots: self.slots, purpose: Purpose::Values }
    }

    #[inline]
    #[track_caller]
    pub fn variable(&mut self, declaration: usize, index: usize) -> &mut f64 {
        let slot = self.layout.variables.number(Member { declaration, index });
        let trajectory = &mut self.slots[slot];
        trajectory.move_to(self.now);
        self.touched.push((slot, trajectory.signal.value()));
        &mut trajectory.signal.0[0]
    }

    #[inline]
    pub fn receive(&mut self, input: usize, signal: Signal) {
        let slot = self.layout.variables.len() + input;
        self.slots[slot] = Trajectory { since: self.now, signal };
        // No value equals NaN, so it counts as changed.
        self.touched.push((slot, f64::NAN));
    }
}

/// The `self` of an event's block. Any equation may read a parameter, so all are evaluated again once it has
/// been borrowed mutably, and only then.
#[derive(Debug)]
pub struct Watched<'a, S> {
    pub(super) system: &'a mut S,
    pub(super) is_changed: bool,
}

impl<S> Deref for Watched<'_, S> {
    type Target = S;

    #[inline]
    fn deref(&self) -> &S {
        self.system
    }
}

impl<S> DerefMut for Watched<'_, S> {
    #[inline]
    fn deref_mut(&mut self) -> &mut S {
        self.is_changed = true;
        self.system
    }
}
