//! A cell space that workers can share out.

use core::fmt;
use core::ops::Index;

use devs_macros::coupled;

use super::distributed_cell::{DistributedCell, Notice};
use super::grid::Grid;
use super::rule::Rule;
use crate::base::{Explorable, StateVector, Time};
use crate::event::Shape;
use crate::kernel::components::distributed::Distributed;
use crate::modelling::link::{At, Link};
use crate::run::partition::Assignment;

coupled! {
    crate = crate;
    /// A cell space for a [partitioned run](crate::partition). Its cells take the states of those of a
    /// [`Space`](super::Space), at the same times.
    ///
    /// No cell may change sooner than the least delay after its rule was asked, nor cancel a change that is nearer than
    /// that. Either is an [`InvalidDelay`](crate::ErrorKind::InvalidDelay).
    ///
    /// ```
    /// use devs_core::cells::{Change, DistributedSpace, Grid, Neighbours, Rule};
    /// use devs_core::partition::{Partitioned, Workers};
    ///
    /// #[derive(Clone, serde::Serialize, serde::Deserialize)]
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
    /// let town = DistributedSpace::new(Grid::moore([5, 5]), 1.0, |position| (Gossip, position == [0, 0]));
    /// let mut run = Partitioned::new(town, Workers::threads(2))?;
    /// run.run()?;
    /// assert_eq!(run.gather(|town| town.cells(), |cell| *cell.state())?, Some(vec![true; 25]));
    /// # Ok::<(), devs_core::Error>(())
    /// ```
    #[time(T)]
    #[__shape(Shape::Grid { sides: self.grid.sides().into() })]
    #[outputs(
        /// The index of a cell that has changed, and its new state.
        changed: (usize, R::State),
    )]
    #[derive(Clone, serde::Serialize, serde::Deserialize)]
    #[serde(bound(
        serialize = "R: serde::Serialize, R::State: serde::Serialize, T: serde::Serialize",
        deserialize = "R: serde::Deserialize<'de>, R::State: serde::Deserialize<'de>, T: serde::Deserialize<'de>"
    ))]
    pub struct DistributedSpace<R: Rule<D, T>, const D: usize = 2, T: Time = f64> {
        cells: Distributed<DistributedCell<R, D, T>>,
        changes: Link<(usize, Notice<R::State>), T>,
        #[param] grid: Grid<D>,
    }
    couplings {
        cells[i].planned((time, notice)) -> cells[j].neighbour((slot, notice)) via changes(At(time))
            for (j, slot) in self.grid.listeners(i);
        cells[i].changed(state) -> self.changed((i, state));
    }
    partition { cells: Assignment::grid(self.grid.sides()) }
}

impl<R: Rule<D, T>, const D: usize, T: Time> DistributedSpace<R, D, T> {
    /// A space in which `make` gives each position its rule and its first state. It is asked more than once for a
    /// position, and in any order, and must give the same each time.
    ///
    /// # Panics
    ///
    /// If `least_delay` is not positive.
    #[track_caller]
    pub fn new(
        grid: Grid<D>,
        least_delay: T,
        make: impl Fn([usize; D]) -> (R, R::State) + Send + Sync + 'static,
    ) -> Self {
        assert!(
            least_delay > T::ZERO,
            "the least delay of a distributed space is positive, and not {least_delay}"
        );
        let own_grid = grid.clone();
        let cells = Distributed::new(grid.len(), move |index| {
            let make = |index| make(own_grid.position(index));
            DistributedCell::new(own_grid.cell(index, make(index).0, |index| make(index).1))
        });
        Self { cells, changes: Link::new(least_delay), grid }
    }

    /// The grid.
    pub fn grid(&self) -> &Grid<D> {
        &self.grid
    }

    /// The cells, by index.
    pub fn cells(&self) -> &Distributed<DistributedCell<R, D, T>> {
        &self.cells
    }
}

/// Panics if the position is off the grid.
impl<R: Rule<D, T>, const D: usize, T: Time> Index<[usize; D]> for DistributedSpace<R, D, T> {
    type Output = DistributedCell<R, D, T>;

    #[track_caller]
    fn index(&self, position: [usize; D]) -> &Self::Output {
        &self.cells[self.grid.index(position).expect("the position is off the grid")]
    }
}

impl<R: Rule<D, T>, const D: usize, T: Time> fmt::Debug for DistributedSpace<R, D, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DistributedSpace")
            .field("grid", &self.grid)
            .field("cells", &self.cells)
            .finish_non_exhaustive()
    }
}

impl<R, const D: usize, T: Time> Explorable for DistributedSpace<R, D, T>
where
    R: Rule<D, T, State: Explorable> + Explorable,
{
    fn describe(&self, state: &mut StateVector) {
        (&self.cells, &self.changes, &self.grid).describe(state);
    }
}
