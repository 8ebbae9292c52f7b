//! Cell spaces.
//!
#![doc = include_str!("../../../reference/links.md")]
#![doc = include_str!("../../../reference/cells.md")]

mod cell;
mod change;
mod coming;
#[cfg(feature = "partition")]
mod distributed_cell;
#[cfg(feature = "partition")]
mod distributed_space;
mod graph;
mod grid;
mod known;
mod neighbourhood;
mod occasion;
mod part;
mod rule;
#[cfg(feature = "scenario")]
mod scenario;
mod space;
#[cfg(feature = "serde")]
mod stored_cell;
#[cfg(feature = "serde")]
mod stored_timeline;
mod timeline;

pub use cell::{Cell, CellInputs, CellOutputs};
pub use change::{Change, OutputDelay};
pub use graph::{
    Edges, Graph, GraphCell, GraphRule, GraphSpace, GraphSpaceInputs, GraphSpaceOutputs,
};
pub use grid::Grid;
pub use rule::{Neighbours, Rule};
#[cfg(feature = "scenario")]
pub use scenario::{ScenarioCell, ScenarioEdge, ScenarioError, ScenarioFile};
pub use space::{Space, SpaceInputs, SpaceOutputs};
#[cfg(feature = "partition")]
pub use {
    distributed_cell::DistributedCell,
    distributed_space::{DistributedSpace, DistributedSpaceInputs, DistributedSpaceOutputs},
};
