//! A collection of which a run may hold only a share.

mod active;
mod inboxes;
mod members;
mod owners;
mod part;
mod share;

pub use members::Distributed;
pub(crate) use owners::Owners;
pub(crate) use part::DistributedPart;
pub(crate) use share::Share;
