//! The mistakes in an interface.

use super::syntax::Interface;
use crate::shared::errors::Errors;

pub(super) fn check(Interface { item, signature }: &Interface, errors: &mut Errors) {
    if let Some(other) = &signature.interface {
        errors
            .add(other, "an interface declares its own ports; for another name, use a type alias");
    } else if !item.fields.is_empty() {
        errors.add(&item.fields, "an interface has ports and no data; write `struct Name;`");
    }
}
