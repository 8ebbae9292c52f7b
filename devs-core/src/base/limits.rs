//! How large a model may be.

/// The most coupled models that may lie inside one another. Every pass recurses that deep, and
/// this many levels fit a 2 MiB stack in a debug build.
pub const MAX_DEPTH: usize = 500;

/// The most members of a collection. Indices and counts then stay far inside 32 bits.
pub(crate) const MAX_MEMBERS: usize = 1 << 30;
