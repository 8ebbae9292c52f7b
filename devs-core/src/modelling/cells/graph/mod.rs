//! Cell spaces on a directed graph.

mod cell;
#[cfg(feature = "columns")]
mod edge_list;
mod rule;
mod space;
mod topology;

pub use cell::GraphCell;
pub use rule::{Edges, GraphRule};
pub use space::{GraphSpace, GraphSpaceInputs, GraphSpaceOutputs};
pub use topology::Graph;
