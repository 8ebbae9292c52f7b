//! `#[processes]`: `async fn`s as the states of an atomic model.
//!
//! The waits and actions in a body are parsed as `lower` comes to them, so `check` runs after it.

mod check;
mod expand;
mod lower;
mod parse;
mod syntax;

use proc_macro2::TokenStream;
use quote::quote;
use syn::Item;

use crate::shared::cfg;
use crate::shared::errors::Errors;
use parse::Arguments;

pub(crate) fn expand(argument_tokens: TokenStream, tokens: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let Arguments { rt } = errors.parse(argument_tokens.clone()).unwrap_or_default();
    let root = &rt.root;
    let again = |item| quote!(#[#root::process::processes(#argument_tokens)] #item);
    if let Some(calls) = cfg::split(&tokens, again) {
        return calls;
    }
    let mut item = match errors.parse(tokens) {
        Some(Item::Impl(item)) if item.trait_.is_none() => item,
        Some(other) => {
            errors.add(&other, "`#[processes]` goes on an `impl` of the struct that they share");
            return quote!(#other #errors);
        }
        None => return quote!(#errors),
    };
    let Some((signature, mut model)) = parse::model(&mut item, rt, &mut errors) else {
        return quote!(#errors);
    };

    let mut lowered = lower::lower(&model, &signature, &mut errors);
    check::check(&model, &lowered.usage, &signature, &mut errors);
    if !errors.is_empty() {
        // A model without processes stands in, so that code which uses it has no errors of its own.
        model.processes.clear();
        lowered = lower::Lowered::default();
    }
    let ports = model.interface.is_none().then(|| signature.port_structs());
    let generated = signature.scoped(expand::model(&model, &lowered, &signature));
    quote!(#item #errors #ports #generated)
}
