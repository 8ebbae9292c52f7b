//! The forms that a field of a coupled model can have, and the part that its coordinator keeps for each.

pub(crate) mod child;
pub(crate) mod collection;
pub(crate) mod component;
#[cfg(feature = "partition")]
pub(crate) mod distributed;
pub(crate) mod inboxes;
mod outbox;
pub(crate) mod part;
#[cfg(feature = "alloc")]
pub(crate) mod pool;
pub(crate) mod single;
mod slot;
#[cfg(feature = "threads")]
mod threaded;
pub(crate) mod wrappers;
