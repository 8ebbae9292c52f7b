//! An enum of models, as written.

use syn::{Ident, Type};

use crate::shared::runtime::Runtime;

/// What stands between the parentheses of `#[one_of(...)]`.
pub(super) struct Arguments {
    pub interface: Type,
    pub rt: Runtime,
}

pub(super) struct Variant {
    pub ident: Ident,
    /// The type of its one field, with `Self` spelt out.
    pub model: Type,
}
