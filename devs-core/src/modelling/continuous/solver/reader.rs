//! The values, as an equation reads them.

use std::cell::RefCell;
use std::vec::Vec;

use super::layout::{Layout, Member};
use crate::modelling::continuous::numbers::{Real, Signal, Trajectory};

/// The values at one time.
#[derive(Debug)]
pub struct Reader<'a> {
    pub(super) now: f64,
    pub(super) layout: &'a Layout,
    pub(super) slots: &'a [Trajectory],
    pub(super) purpose: Purpose<'a>,
}

#[derive(Debug)]
pub(super) enum Purpose<'a> {
    /// Rates of change over time, with a note of each slot that is read.
    Evaluation(RefCell<&'a mut Vec<usize>>),
    /// The partial derivative by this slot, in place of the first rate of change.
    Partial(usize),
    Values,
}

impl Reader<'_> {
    #[inline]
    pub fn time(&self) -> Real {
        let rate = f64::from(matches!(self.purpose, Purpose::Evaluation(_)));
        Real::of(Signal([self.now, rate, 0.0, 0.0]))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn variable(&self, declaration: usize, index: usize) -> Real {
        self.slot(self.layout.variables.number(Member { declaration, index }))
    }

    #[inline]
    pub fn input(&self, input: usize) -> Real {
        self.slot(self.layout.variables.len() + input)
    }

    /// The values of all members of a declaration.
    pub fn all(&self, declaration: usize) -> Vec<f64> {
        self.layout.variables.numbers(declaration).map(|slot| self.slot(slot).value()).collect()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn slot(&self, slot: usize) -> Real {
        let signal = self.slots[slot].from(self.now);
        match &self.purpose {
            Purpose::Evaluation(reads) => {
                reads.borrow_mut().push(slot);
                Real::of(signal)
            }
            Purpose::Partial(by) if *by == slot => {
                Real::of(Signal([signal.value(), 1.0, 0.0, 0.0]))
            }
            Purpose::Partial(_) | Purpose::Values => signal.value().into(),
        }
    }
}
