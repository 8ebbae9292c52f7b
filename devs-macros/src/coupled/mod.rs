//! `coupled!`: a struct of components, and the blocks `couplings`, `structure`, `select` and `partition`.

mod check;
mod expand;
mod parse;
mod syntax;

use proc_macro2::TokenStream;
use quote::quote;

use crate::shared::cfg;
use crate::shared::errors::Errors;
use crate::shared::invocation::Invocation;

pub(crate) fn expand(tokens: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let Some(Invocation { rt, mut item, rest: blocks }) = errors.parse(tokens.clone()) else {
        return quote!(#errors);
    };
    let root = &rt.root;
    if let Some(calls) = cfg::split(&tokens, |input| quote!(#root::coupled! { #input })) {
        return calls;
    }
    if cfg::is_disabled(&item.attrs) {
        return TokenStream::new();
    }
    let (mut signature, mut network) = parse::parse(&mut item, blocks, rt, &mut errors);
    check::check(&mut network, &signature, &mut errors);
    if errors.is_empty() {
        expand::add_arrivals(&mut network, &signature.rt);
    }
    signature.require(expand::thread_bounds(&network, &signature));
    let model =
        if errors.is_empty() { expand::model(&network, &signature) } else { signature.stand_in() };
    let ports = signature.port_structs();
    let names = expand::component_enum(&network, &item, &signature.rt);
    let model = signature.scoped(model);
    quote!(#item #errors #ports #names #model)
}
