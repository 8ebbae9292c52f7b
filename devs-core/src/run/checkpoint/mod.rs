//! Saving a run between steps, to go on with it in another process.
//!
#![doc = include_str!("../../../reference/links.md")]
#![doc = include_str!("../../../reference/checkpoints.md")]

mod cbor;
mod error;
mod file;
mod flat;
mod header;
mod outline;
mod read_back;
mod save;
mod target;

#[cfg(feature = "partition")]
pub(crate) use cbor::{decode, encode};
pub use error::{CheckpointError, CheckpointErrorKind};
#[cfg(feature = "cli")]
pub(crate) use {
    save::{Reader, Writer},
    target::Target,
};
