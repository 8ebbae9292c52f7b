//! What models are built from, and fed with.

#[cfg(feature = "blocks")]
pub mod blocks;
#[cfg(feature = "cells")]
pub mod cells;
#[cfg(feature = "columns")]
pub mod columns;
#[cfg(feature = "continuous")]
pub mod continuous;
#[cfg(feature = "alloc")]
pub(crate) mod link;
#[cfg(feature = "alloc")]
pub(crate) mod outbox;
#[cfg(feature = "process")]
pub mod process;
#[cfg(feature = "random")]
pub mod random;
#[cfg(any(feature = "explore", feature = "stats"))]
pub(crate) mod statistic_reads;
#[cfg(feature = "stats")]
pub mod stats;
#[cfg(all(feature = "serde", any(feature = "cells", feature = "random")))]
mod type_name;
