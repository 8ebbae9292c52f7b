//! What generated arrows, rules and `structure` blocks move messages with.

#[cfg(feature = "alloc")]
pub(crate) mod keys;
pub(crate) mod messages;
#[cfg(feature = "alloc")]
pub(crate) mod origin;
pub(crate) mod structure;
