//! Reads an enum of models.

use syn::parse::{Parse, ParseStream};
use syn::visit_mut::VisitMut;
use syn::{Fields, ItemEnum, Token};

use super::syntax::{Arguments, Variant};
use crate::shared::attributes::{self, Key};
use crate::shared::cfg;
use crate::shared::errors::Errors;
use crate::shared::generics::ReplaceSelf;
use crate::shared::runtime::Runtime;
use crate::shared::signature::{Signature, Subject};
use crate::shared::tokens::adopted;

impl Parse for Arguments {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        if input.is_empty() || Runtime::is_next(input) {
            return Err(syn::Error::new(
                input.span(),
                "name the interface that the variants share: `#[one_of(Stage)]`",
            ));
        }
        let interface = input.parse()?;
        let goes_on = input.parse::<Option<Token![,]>>()?.is_some() && !input.is_empty();
        Ok(Self {
            interface,
            rt: if goes_on { Runtime::parse(input)? } else { Runtime::default() },
        })
    }
}

/// Reads the variants, and leaves `item` without our attributes.
pub(super) fn parse(
    item: &mut ItemEnum,
    Arguments { interface, rt }: Arguments,
    errors: &mut Errors,
) -> (Signature, Vec<Variant>) {
    for (_, attribute) in attributes::take(&mut item.attrs, &Key::SIGNATURE, errors) {
        errors.add(
            attribute.path(),
            "an enum of models has the ports and time base of its interface; drop this",
        );
    }
    let subject = Subject::of_item(&item.ident, &item.generics);
    let (mut signature, _) = Signature::take(&mut item.attrs, &[], subject, rt, errors);
    signature.adopt(interface);
    let variants = variants(item, &signature, errors);
    (signature, variants)
}

fn variants(item: &ItemEnum, signature: &Signature, errors: &mut Errors) -> Vec<Variant> {
    let enabled = item.variants.iter().filter(|variant| !cfg::is_disabled(&variant.attrs));
    let each = enabled.filter_map(|syn::Variant { ident, fields, .. }| match fields {
        Fields::Unnamed(fields) if fields.unnamed.len() == 1 => {
            let mut model = fields.unnamed[0].ty.clone();
            ReplaceSelf(&signature.ty).visit_type_mut(&mut model);
            Some(Variant { ident: adopted(ident), model })
        }
        _ => {
            errors.add(ident, format!("each variant holds one model, as in `{ident}({ident})`"));
            None
        }
    });
    each.collect()
}
