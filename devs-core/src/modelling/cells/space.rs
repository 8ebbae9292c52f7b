//! Cells, wired by a grid.

use alloc::vec::Vec;
use core::ops::Index;

use devs_macros::coupled;

use super::cell::Cell;
use super::grid::Grid;
use super::part::CellsPart;
use super::rule::Rule;
use crate::base::{Explorable, StateVector, Time};
use crate::event::Shape;

coupled! {
    crate = crate;
    /// A [`Cell`] at every position of a [`Grid`]. Index it with a position to read one.
    ///
    /// ```
    /// # use devs_core::prelude::*;
    /// use devs_core::cells::{Change, Grid, Neighbours, Rule, Space};
    ///
    /// struct Gossip;
    ///
    /// impl Rule for Gossip {
    ///     type State = bool;
    ///
    ///     fn next(&mut self, &knows: &bool, around: Neighbours<'_, bool>) -> Change<bool> {
    ///         Change::transport(knows || around.count(&true) > 0, 1.0)
    ///     }
    /// }
    ///
    /// let mut sim = Simulator::parallel(Space::new(Grid::moore([5, 5]), |position| (Gossip, position == [0, 0])))?;
    /// sim.run()?;
    /// assert_eq!(sim.now(), 4.0);
    /// # Ok::<(), devs_core::Error>(())
    /// ```
    #[time(T)]
    #[__shape(Shape::Grid { sides: self.grid.sides().into() })]
    #[inputs(
        /// A position, and the state that its cell is to take at once. A position off the grid is an
        /// index out of range.
        set: ([usize; D], R::State),
    )]
    #[outputs(
        /// The position of a cell that has changed, and its new state.
        changed: ([usize; D], R::State),
    )]
    #[derive(Clone)]
    #[cfg_attr(
        feature = "serde",
        derive(serde::Serialize, serde::Deserialize),
        serde(bound(serialize = "Cell<R, D, T>: serde::Serialize", deserialize = "Cell<R, D, T>: serde::Deserialize<'de>"))
    )]
    pub struct Space<R: Rule<D, T>, const D: usize = 2, T: Time = f64> {
        #[__part(CellsPart<R, D, T>)]
        cells: Vec<Cell<R, D, T>>,
        #[param] grid: Grid<D>,
    }
    couplings {
        self.set((position, state)) -> cells[self.grid.index(position).unwrap_or(self.cells.len())].set(state);
        cells[i].changed(state) -> cells[j].neighbour((slot, state)) for (j, slot) in self.grid.listeners(i);
        cells[i].changed(state) -> self.changed((self.grid.position(i), state));
    }
}

impl<R: Rule<D, T>, const D: usize, T: Time> Space<R, D, T> {
    /// A space in which `make` gives each position its rule and its first state.
    pub fn new(grid: Grid<D>, make: impl FnMut([usize; D]) -> (R, R::State)) -> Self {
        Self { cells: grid.cells(make), grid }
    }

    /// The grid.
    pub fn grid(&self) -> &Grid<D> {
        &self.grid
    }

    /// The cells, by index.
    pub fn cells(&self) -> &[Cell<R, D, T>] {
        &self.cells
    }

    /// The rule of the cell at this position, for an [`edit`](crate::Simulator::edit). A change counts from when the rule is
    /// next asked.
    pub fn rule_mut(&mut self, position: [usize; D]) -> Option<&mut R> {
        Some(&mut self.cells[self.grid.index(position)?].rule)
    }
}

/// Panics if the position is off the grid.
impl<R: Rule<D, T>, const D: usize, T: Time> Index<[usize; D]> for Space<R, D, T> {
    type Output = Cell<R, D, T>;

    #[track_caller]
    fn index(&self, position: [usize; D]) -> &Self::Output {
        &self.cells[self.grid.index(position).expect("the position is off the grid")]
    }
}

impl<R: Rule<D, T>, const D: usize, T: Time> core::fmt::Debug for Space<R, D, T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Space").field("grid", &self.grid).field("cells", &self.cells).finish()
    }
}

impl<R: Rule<D, T>, const D: usize, T: Time> Explorable for Space<R, D, T>
where
    Cell<R, D, T>: Explorable,
{
    fn describe(&self, state: &mut StateVector) {
        (&self.cells, &self.grid).describe(state);
    }
}
