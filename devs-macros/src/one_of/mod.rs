//! `#[one_of]`: an enum of models that share an interface, as a model itself.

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

pub(crate) fn expand(argument_tokens: TokenStream, tokens: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let Some(arguments) = errors.parse::<Arguments>(argument_tokens.clone()) else {
        return quote!(#tokens #errors);
    };
    let root = &arguments.rt.root;
    if let Some(calls) =
        cfg::split(&tokens, |item| quote!(#[#root::one_of(#argument_tokens)] #item))
    {
        return calls;
    }
    let mut item = match errors.parse(tokens) {
        Some(Item::Enum(item)) => item,
        Some(other) => {
            errors.add(&other, "`#[one_of]` goes on an enum of models");
            return quote!(#other #errors);
        }
        None => return quote!(#errors),
    };
    let (signature, variants) = parse::parse(&mut item, arguments, &mut errors);
    check::check(&item, &mut errors);
    let model =
        if errors.is_empty() { expand::model(&variants, &signature) } else { signature.stand_in() };
    let model = signature.scoped(model);
    quote!(#item #errors #model)
}
