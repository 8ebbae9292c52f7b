//! `equations!`: a struct of parameters, with variables, derivatives, signals and events.

mod check;
mod expand;
mod parse;
mod syntax;

use proc_macro2::TokenStream;
use quote::quote;

use crate::shared::cfg;
use crate::shared::errors::Errors;
use crate::shared::invocation::Invocation;
use crate::shared::signature::{Signature, Subject};
use crate::shared::tokens::receiver;
use syntax::System;

pub(crate) fn expand(tokens: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let Some(Invocation { rt, mut item, rest }) = errors.parse(tokens.clone()) else {
        return quote!(#errors);
    };
    let root = &rt.root;
    if let Some(calls) =
        cfg::split(&tokens, |input| quote!(#root::continuous::equations! { #input }))
    {
        return calls;
    }
    if cfg::is_disabled(&item.attrs) {
        return TokenStream::new();
    }
    check::attributes(&item, &mut errors);
    let subject = Subject::of_item(&item.ident, &item.generics);
    let (signature, _) = Signature::take(&mut item.attrs, &[], subject, rt, &mut errors);
    let this = receiver(&rest);
    let parsed = errors.parse::<System>(rest).map(|mut system| {
        system.inputs = parse::signal_inputs(&signature);
        check::check(&system, &signature, &mut errors);
        system
    });
    let system = parsed.unwrap_or_default();
    // After a mistake the equations are left out, so that code which uses the model has no errors of its own.
    let system = if errors.is_empty() { system } else { system.declarations_only() };
    let values = expand::values_struct(&system, &item, &signature.rt);
    let ports = signature.port_structs();
    let model = signature.scoped(expand::model(&system, &this, &signature));
    quote!(#item #errors #ports #values #model)
}
