//! `Atomic::failure`, from the states under `#[failure]`.

use proc_macro2::TokenStream;
use quote::quote;

use super::method::{Destructured, Method};
use crate::atomic::syntax::{Rules, State};
use crate::shared::signature::Signature;
use crate::shared::tokens::local;

pub(super) fn method(rules: &Rules, signature: &Signature) -> TokenStream {
    let reasons = rules.states.iter().filter_map(|state| state.failure.as_ref());
    let method = Method::new(rules, signature, quote!(#(#reasons)*));
    if method.code.is_empty() {
        return TokenStream::new();
    }
    let rt = &signature.rt;
    let [model, f] = ["model", "f"].map(local);
    let arm = |state: &State| {
        let reason = state.failure.as_ref()?;
        let Destructured { pattern, uses } = method.destructure(state, reason);
        Some(quote!(#pattern => { #uses #rt::write!(#f, #reason) }))
    };
    let explanation = method.dispatch(arm, quote!(#rt::Ok(())));
    let (this, state, failed) = (&method.this, method.borrowed_state(), patterns(&method));
    let result = quote!(#rt::Option<impl #rt::fmt::Display>);
    // `Atomic::failure` has no `self`, and the reasons may name that.
    let implement = signature.implement(quote!(__Fails));
    quote! {
        #[inline]
        fn failure(#model: &Self) -> #result {
            trait __Fails {
                fn __failure(&self) -> #result;
            }
            #implement {
                #[inline]
                fn __failure(&#this) -> #result {
                    #[allow(irrefutable_let_patterns)]
                    let (#(#failed)|*) = #state else { return #rt::None };
                    #rt::Some(#rt::fmt::from_fn(move |#f| { #explanation }))
                }
            }
            __Fails::__failure(#model)
        }
    }
}

/// The pattern of each state that ends the run.
pub(super) fn patterns(method: &Method) -> Vec<TokenStream> {
    let failed = method.rules.states.iter().filter(|state| state.failure.is_some());
    failed.map(|state| method.destructure(state, quote!()).pattern).collect()
}
