//! The equations, as the solver calls them.

use std::vec::Vec;

use super::layout::{Declarations, Member};
use super::reader::Reader;
use super::writer::{Watched, Writer};
use crate::modelling::continuous::numbers::Real;

/// What `equations!` implements for the solver.
pub trait System: Sized {
    const __NAMES: &'static Declarations;

    /// Those of the variables' declarations, and those of the conditions'.
    fn __lengths(&self) -> [Vec<Option<usize>>; 2];

    fn __first_value(&self, variable: Member) -> f64;

    fn __derivative(&self, variable: Member, values: &Reader<'_>) -> Real;

    fn __signal(&self, signal: usize, values: &Reader<'_>) -> Real;

    fn __condition(&self, condition: Member, values: &Reader<'_>) -> bool;

    /// Runs the block of a `when`.
    fn __react(this: &mut Watched<'_, Self>, condition: Member, values: &mut Writer<'_>);
}
