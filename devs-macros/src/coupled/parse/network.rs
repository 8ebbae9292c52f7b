//! Reads the struct and its blocks into a network.

use proc_macro2::TokenStream;
use syn::{Fields, Ident, ItemStruct};

use super::blocks;
use super::fields::{self, Field};
use crate::coupled::syntax::{Component, Network, Select};
use crate::shared::attributes::Key;
use crate::shared::errors::Errors;
use crate::shared::runtime::Runtime;
use crate::shared::signature::{Signature, Subject};
use crate::shared::tokens::name;

/// Reads the network, and leaves `item` without our attributes.
pub(in crate::coupled) fn parse(
    item: &mut ItemStruct,
    blocks: TokenStream,
    rt: Runtime,
    errors: &mut Errors,
) -> (Signature, Network) {
    let subject = Subject::of_item(&item.ident, &item.generics);
    let (signature, _) = Signature::take(&mut item.attrs, &[Key::Quantities], subject, rt, errors);
    if let Fields::Unnamed(fields) = &item.fields {
        errors.add(fields, "components need names: write `struct Name { component: Type }`");
    }
    let mut network = Network::default();
    for attribute in item.attrs.extract_if(.., |attribute| attribute.path().is_ident("__shape")) {
        network.shape = errors.keep(attribute.parse_args());
    }
    let mut disabled = Vec::new();
    for field in &mut item.fields {
        match fields::parse(field, &signature.ty, errors) {
            Some(Field::Component(component)) => {
                network.components.insert(name(&component.ident), *component);
            }
            Some(Field::Param(name)) => network.params.push(name),
            Some(Field::Disabled(name)) => disabled.push(name),
            None => {}
        }
    }
    blocks::parse(blocks, &mut network, errors);

    // What names a component that `cfg` has removed goes with it.
    disabled.retain(|field| !network.components.contains_key(field));
    let is_gone = |component: &Ident| disabled.contains(&name(component));
    network.arrows.retain(|arrow| !arrow.disabled && !arrow.components().any(is_gone));
    if let Some(Select::Priority { order, .. }) = &mut network.select {
        order.retain(|component| !is_gone(component));
    }
    if let Some(partition) = &mut network.partition {
        partition.collections.retain(|(collection, _)| !is_gone(collection));
        for (collection, _) in &partition.collections {
            network
                .components
                .get_mut(&name(collection))
                .into_iter()
                .for_each(Component::distribute);
        }
    }
    (signature, network)
}
