//! Cell spaces.
//!
#![doc = include_str!("../../../reference/cells.md")]

mod cell;
#[cfg(feature = "partition")]
mod distributed_cell;
#[cfg(feature = "partition")]
mod distributed_space;
mod grid;
mod neighbourhood;
mod rule;
mod space;

pub use cell::{Cell, CellInputs, CellOutputs};
pub use grid::Grid;
pub use rule::{Change, Neighbours, Rule};
pub use space::{Space, SpaceInputs, SpaceOutputs};
#[cfg(feature = "partition")]
pub use {
    distributed_cell::DistributedCell,
    distributed_space::{DistributedSpace, DistributedSpaceInputs, DistributedSpaceOutputs},
};
