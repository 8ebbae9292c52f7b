//! What a model with a `partition` block offers to a run that splits it. `tools/partition` has that run.

mod assignment;
mod bisection;
mod packing;
mod pieces;

pub use assignment::Assignment;
pub(crate) use packing::{pack, unpack};
pub use pieces::{AnyLink, AnyMembers, OutputLog, OutputPort, Partitionable, Piece};
pub(crate) use pieces::{Batch, Sending};
