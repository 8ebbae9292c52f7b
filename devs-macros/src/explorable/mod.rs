//! `#[derive(Explorable)]`: a value as part of the state of a search.

mod expand;
mod parse;
mod syntax;

use proc_macro2::TokenStream;
use quote::quote;

use crate::shared::errors::Errors;

pub(crate) fn expand(tokens: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let item = errors.parse(tokens).map(|item| parse::item(item, &mut errors));
    let generated = item.as_ref().map(expand::implementation);
    quote!(#errors #generated)
}
