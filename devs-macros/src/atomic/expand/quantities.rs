//! The quantities of the enum, and those of its variants. One of a variant has no value in a state that does not name it.

use indexmap::IndexSet;
use proc_macro2::TokenStream;
use quote::quote;

use super::method::{Destructured, Method};
use crate::atomic::syntax::{Rules, State};
use crate::shared::quantities::{Quantity, method_with};
use crate::shared::signature::Signature;
use crate::shared::tokens::{local, name};

pub(super) fn method(rules: &Rules, signature: &Signature) -> TokenStream {
    let of_states = rules.states.iter().flat_map(|state| &state.quantities);
    let all = signature.quantities.iter().chain(of_states.clone());
    let method = Method::new(rules, signature, quote!(#(#all)*));
    if method.code.is_empty() {
        return TokenStream::new();
    }
    let rt = &signature.rt;
    let quantities = local("quantities");
    let declared = signature.quantities.iter().chain(of_states);
    let names = IndexSet::<_>::from_iter(declared.map(|quantity| name(&quantity.ident)));
    let statements = names.iter().map(|wanted| {
        let find =
            |list: &[Quantity]| list.iter().position(|quantity| name(&quantity.ident) == *wanted);
        let arm = |state: &State| {
            let quantity = &state.quantities[find(&state.quantities)?];
            let (Destructured { pattern, uses }, add) =
                (method.destructure(state, quantity), quantity.add());
            Some(quote!(#pattern => { #uses #add }))
        };
        let otherwise = match find(&signature.quantities) {
            Some(position) => signature.quantities[position].add(),
            None => quote!(#quantities.add(#wanted, #rt::None::<#rt::f64>);),
        };
        let dispatch = method.dispatch(arm, quote!({ #otherwise }));
        quote!({ #dispatch })
    });
    method_with(&method.this, statements.collect(), rt)
}
