//! Reads the fields of an item, and their `#[explore]` attributes.

use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Data, DeriveInput, Fields, Ident, Token, WhereClause};

use super::syntax::{Field, Item, Role, Variant};
use crate::shared::attributes::set_once;
use crate::shared::errors::Errors;
use crate::shared::runtime::Runtime;
use crate::shared::tokens::name;

pub(super) fn item(item: DeriveInput, errors: &mut Errors) -> Item {
    let mut rt = None;
    let mut generics = item.generics;
    for attribute in ours(&item.attrs) {
        match errors.keep(attribute.parse_args()) {
            Some(Setting::Crate(path)) => set_once(&mut rt, Some(path), attribute, errors),
            Some(Setting::Where(bounds)) => {
                generics.make_where_clause().predicates.extend(bounds.predicates)
            }
            None => {}
        }
    }
    let variants = match &item.data {
        Data::Struct(data) => vec![Variant { ident: None, fields: fields(&data.fields, errors) }],
        Data::Enum(data) => Vec::from_iter(data.variants.iter().map(|variant| {
            for attribute in ours(&variant.attrs) {
                errors.add(attribute, "`explore` belongs on a field, and not on a variant");
            }
            Variant { ident: Some(variant.ident.clone()), fields: fields(&variant.fields, errors) }
        })),
        Data::Union(data) => {
            errors.add(
                data.union_token,
                "a union does not know its own field; implement `Explorable` for it",
            );
            Vec::new()
        }
    };
    Item { rt: rt.unwrap_or_default(), ident: item.ident, generics, variants }
}

fn fields(fields: &Fields, errors: &mut Errors) -> Vec<Field> {
    let each = fields.iter().zip(fields.members()).map(|(field, member)| {
        let mut role = None;
        for attribute in ours(&field.attrs) {
            set_once(&mut role, errors.keep(attribute.parse_args()), attribute, errors);
        }
        Field { member, ty: field.ty.clone(), role: role.unwrap_or(Role::Plain) }
    });
    each.filter(|field| field.role != Role::Skipped).collect()
}

fn ours(attributes: &[Attribute]) -> impl Iterator<Item = &Attribute> {
    attributes.iter().filter(|attribute| attribute.path().is_ident("explore"))
}

/// What `#[explore(..)]` says on a type.
enum Setting {
    Crate(Runtime),
    Where(WhereClause),
}

impl Parse for Setting {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        if Runtime::is_next(input) {
            Runtime::parse(input).map(Self::Crate)
        } else if input.peek(Token![where]) {
            input.parse().map(Self::Where)
        } else {
            Err(input.error(
                "on a type, `explore` takes `crate = path` or `where ..`; put this on a field",
            ))
        }
    }
}

impl Parse for Role {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let error = input.error("expected `skip`, `statistic`, `instant` or `hash`");
        match input.parse::<Option<Ident>>()?.as_ref().map(name).as_deref() {
            Some("skip") => Ok(Self::Skipped),
            Some("statistic") => Ok(Self::Statistic),
            Some("instant") => Ok(Self::Instant),
            Some("hash") => Ok(Self::Hashed),
            _ => Err(error),
        }
    }
}
