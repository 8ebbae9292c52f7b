//! An interface, as written.

use syn::ItemStruct;

use crate::shared::runtime::Runtime;
use crate::shared::signature::Signature;

/// What stands between the parentheses of `#[interface(...)]`.
#[derive(Default)]
pub(super) struct Arguments {
    pub rt: Runtime,
}

pub(super) struct Interface {
    /// The struct, without our attributes.
    pub item: ItemStruct,
    pub signature: Signature,
}
