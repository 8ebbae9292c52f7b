//! What models are built from, and fed with.

#[cfg(feature = "blocks")]
pub mod blocks;
#[cfg(feature = "cells")]
pub mod cells;
#[cfg(feature = "columns")]
pub mod columns;
#[cfg(feature = "alloc")]
pub(crate) mod outbox;
#[cfg(feature = "random")]
pub mod random;
#[cfg(feature = "stats")]
pub mod stats;
#[cfg(all(feature = "serde", any(feature = "blocks", feature = "cells")))]
mod type_name;
