//! A struct or an enum, with what each field is to a search.

use syn::{Generics, Ident, Member, Type};

use crate::shared::runtime::Runtime;

pub(super) struct Item {
    pub rt: Runtime,
    pub ident: Ident,
    pub generics: Generics,
    /// A struct has one, without a name.
    pub variants: Vec<Variant>,
}

pub(super) struct Variant {
    pub ident: Option<Ident>,
    /// Those that are not skipped.
    pub fields: Vec<Field>,
}

pub(super) struct Field {
    pub member: Member,
    pub ty: Type,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Plain,
    Skipped,
    Statistic,
    Instant,
    Hashed,
}
