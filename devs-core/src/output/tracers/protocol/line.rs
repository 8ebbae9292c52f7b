//! The kinds of line in a protocol.

#[derive(Clone, Copy)]
pub(super) enum Line {
    Down,
    Up,
    /// Something that the model does by itself.
    Note,
}
