//! `#[atomic]`: an enum of states with rules, or the ports of a model that is written by hand.

mod check;
mod expand;
mod parse;
mod shared_rules;
mod syntax;

use proc_macro2::TokenStream;
use quote::quote;
use syn::Item;

use crate::shared::attributes::Key;
use crate::shared::errors::Errors;
use crate::shared::signature::{Signature, Subject};
use crate::shared::{attributes, cfg};
use syntax::Arguments;

pub(crate) fn expand(argument_tokens: TokenStream, tokens: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let arguments = errors.parse::<Arguments>(argument_tokens.clone());
    let knows_the_model = arguments.is_some();
    let Arguments { host, manual, check, rt } = arguments.unwrap_or_default();
    let root = &rt.root;
    if let Some(calls) =
        cfg::split(&tokens, |item| quote!(#[#root::atomic(#argument_tokens)] #item))
    {
        return calls;
    }
    let Some(mut item) = errors.parse::<Item>(tokens) else { return quote!(#errors) };

    let generated = match &mut item {
        Item::Enum(item) if !manual => {
            let (signature, mut rules) = parse::parse(item, host, rt, &mut errors);
            check::check(&mut rules, &signature, &mut errors);
            let model = if errors.is_empty() {
                expand::model(&rules, &signature, check.as_ref())
            } else {
                signature.stand_in()
            };
            let ports = signature.port_structs();
            let default = expand::default(item, &rules, &signature.rt);
            let model = signature.scoped(model);
            quote!(#ports #default #model)
        }
        Item::Enum(syn::ItemEnum { attrs, ident, generics, .. })
        | Item::Struct(syn::ItemStruct { attrs, ident, generics, .. }) => {
            if let Some(host) = host {
                errors.add(
                    host.ty,
                    "`impl` names the struct around an enum of rules; a manual model is the item \
                     itself",
                );
            }
            let (signature, _) = Signature::take(
                attrs,
                &[Key::IndependentOf, Key::Quantities],
                Subject::of_item(ident, generics),
                rt,
                &mut errors,
            );
            if let Item::Enum(item) = &mut item {
                for variant in &mut item.variants {
                    attributes::take(&mut variant.attrs, &[], &mut errors);
                }
            }
            let ports = signature.port_structs();
            let model = signature.scoped(signature.manual_impl());
            quote!(#ports #model)
        }
        other => {
            errors.add(other, "`#[atomic]` goes on an enum of states, or on a struct");
            TokenStream::new()
        }
    };
    let generated = knows_the_model.then_some(generated);
    quote!(#item #errors #generated)
}
