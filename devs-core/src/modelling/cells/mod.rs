//! Cell spaces.
//!
#![doc = include_str!("../../../reference/cells.md")]

mod cell;
mod grid;
mod neighbourhood;
mod rule;
mod space;

pub use cell::{Cell, CellInputs, CellOutputs};
pub use grid::Grid;
pub use rule::{Change, Neighbours, Rule};
pub use space::{Space, SpaceInputs, SpaceOutputs};
