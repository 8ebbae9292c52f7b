//! The method that tells a search what the rules read of the clock.

use proc_macro2::TokenStream;
use quote::quote;

use super::method::Method;
use crate::atomic::syntax::{Confluent, External, Rules, State};
use crate::shared::clock_use::Readings;
use crate::shared::signature::Signature;

pub(super) fn method(rules: &Rules, signature: &Signature) -> TokenStream {
    let method = Method::new(rules, signature, TokenStream::new());
    let rt = &signature.rt;
    let this = &method.this;
    let independent_of = signature.independent_of;
    let in_every_state = match rules.confluent {
        Confluent::With(_) => Readings { now: true, elapsed: true },
        Confluent::InternalFirst | Confluent::ExternalFirst => {
            Readings::in_code(sources(&rules.external))
        }
    };
    // The time is asked of all states, since a bag can pass through one that no search sees.
    let now = !independent_of.now
        && (in_every_state.now || rules.states.iter().any(|state| of_state(state).now));
    let arms = rules.states.iter().map(|state| {
        let pattern = method.destructure(state, quote!()).pattern;
        let elapsed =
            !independent_of.elapsed && (in_every_state.elapsed || of_state(state).elapsed);
        quote!(#pattern => #elapsed,)
    });
    let place = method.state();
    quote! {
        #[inline]
        fn __clock_use(&#this) -> #rt::ClockUse {
            #rt::ClockUse { now: #now, elapsed: match &#place { #(#arms)* } }
        }
    }
}

fn of_state(state: &State) -> Readings {
    let outputs = &state.outputs;
    let internal = state.internal.as_ref().map(|internal| &internal.target);
    let external = sources(&state.external);
    Readings::in_code(quote!(#(#outputs;)* #internal; #external))
}

fn sources(rules: &[External]) -> TokenStream {
    let sources = rules.iter().map(|rule| &rule.source);
    quote!(#(#sources;)*)
}
