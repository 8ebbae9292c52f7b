//! Cell spaces: a [`Grid`] that says who is whose neighbour, and Cell-DEVS cells to put on it.
//!
//! ```
//! use devs_core::cells::{Change, Grid, Neighbours, Rule, Space};
//! use devs_core::prelude::*;
//!
//! /// A rumour, which takes two days to pass on.
//! struct Gossip;
//!
//! impl Rule for Gossip {
//!     type State = bool;
//!
//!     fn next(&mut self, &knows: &bool, around: Neighbours<'_, bool>) -> Change<bool> {
//!         Change::transport(knows || around.iter().any(|&told| told), 2.0)
//!     }
//! }
//!
//! let town = Space::new(Grid::von_neumann([9, 9]), |position| (Gossip, position == [4, 4]));
//! let mut sim = Simulator::parallel(town)?;
//! sim.run()?;
//! assert_eq!(sim.now(), 16.0);
//! assert!(sim.model()[[0, 0]].state());
//! # Ok::<(), devs_core::Error>(())
//! ```

mod cell;
mod grid;
mod neighbourhood;
mod rule;
mod space;

pub use cell::{Cell, CellInputs, CellOutputs};
pub use grid::Grid;
pub use rule::{Change, Neighbours, Rule};
pub use space::{Space, SpaceInputs, SpaceOutputs};
