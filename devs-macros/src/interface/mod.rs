//! `#[interface]`: ports that several models share.

mod check;
mod expand;
mod parse;
mod syntax;

use proc_macro2::TokenStream;
use quote::quote;
use syn::Item;

use crate::shared::cfg;
use crate::shared::errors::Errors;
use syntax::Arguments;

pub(crate) fn expand(arguments: TokenStream, tokens: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let Arguments { rt } = errors.parse(arguments.clone()).unwrap_or_default();
    let root = &rt.root;
    if let Some(calls) = cfg::split(&tokens, |item| quote!(#[#root::interface(#arguments)] #item)) {
        return calls;
    }
    let item = match errors.parse(tokens) {
        Some(Item::Struct(item)) => item,
        Some(other) => {
            errors.add(&other, "`#[interface]` goes on a unit struct: `struct Name;`");
            return quote!(#other #errors);
        }
        None => return quote!(#errors),
    };
    let interface = parse::parse(item, rt, &mut errors);
    check::check(&interface, &mut errors);
    let generated = expand::interface(interface);
    quote!(#generated #errors)
}
