//! The mistakes in an enum of models that need no types. `expand` generates checks for the rest.

use syn::ItemEnum;

use crate::shared::errors::Errors;

pub(super) fn check(item: &ItemEnum, errors: &mut Errors) {
    if item.variants.is_empty() {
        errors.add(&item.ident, "an enum of models needs at least one; add a variant");
    }
}
