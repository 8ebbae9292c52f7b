//! One run on several threads or machines.
//!
#![doc = include_str!("../../../reference/links.md")]
#![doc = include_str!("../../../reference/partition.md")]

mod assembly;
mod failure;
mod layout;
mod listeners;
mod partitioned;
#[cfg(feature = "mpi")]
mod ranks;
mod record;
mod replay;
mod splitting;
mod summary;
mod threads;
mod transport;
mod windows;
mod worker;
mod workers;

pub use crate::kernel::components::distributed::Distributed;
pub use crate::run::partition::{Assignment, Partitionable};
pub use partitioned::Partitioned;
pub use summary::Summary;
pub use workers::Workers;
