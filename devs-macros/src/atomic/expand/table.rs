//! The constant table of states and rules.

use proc_macro2::TokenStream;
use quote::quote;

use crate::atomic::syntax::{Confluent, External, Outcome, Rules, State};
use crate::shared::clauses;
use crate::shared::runtime::Runtime;
use crate::shared::tokens::{name, text};

pub(super) fn kind(rules: &Rules, rt: &Runtime) -> TokenStream {
    let root = &rt.root;
    let states = rules.states.iter().map(|state| state_row(state, rt));
    let external = external_rows(&rules.external, rt);
    let confluent = match &rules.confluent {
        Confluent::InternalFirst => quote!(InternalFirst),
        Confluent::ExternalFirst => quote!(ExternalFirst),
        Confluent::With(function) => {
            let function = text(function);
            quote!(With(#function))
        }
    };
    let confluent = quote!(#root::info::ConfluentInfo::#confluent);
    quote!(#rt::rows::rules(const { &[#(#states),*] }, #external, #confluent))
}

fn state_row(state: &State, rt: &Runtime) -> TokenStream {
    let ident = name(&state.ident);
    let initial = state.initial.is_some();
    let ta = rt.optional(state.ta.as_ref().map(text));
    let outputs = state.outputs.iter().map(|output| {
        let port = name(&output.port);
        let message = text(&output.message);
        let clauses = rt.optional(clauses::text(&output.clauses));
        quote!(#rt::rows::output(#port, #message, #clauses))
    });
    let outputs = rows(outputs);
    let internal = targets(state.internal.as_ref().map_or(&[], |internal| &internal.outcomes), rt);
    let external = external_rows(&state.external, rt);
    quote!(#rt::rows::state(#ident, #initial, #ta, #outputs, #internal, #external))
}

fn external_rows(rules: &[External], rt: &Runtime) -> TokenStream {
    rows(rules.iter().map(|rule| {
        let port = name(&rule.port);
        let pattern = text(&rule.pattern);
        let whole_bag = rule.whole_bag;
        let guard = rt.optional(rule.guard.as_ref().map(text));
        let targets = targets(&rule.transition.outcomes, rt);
        quote!(#rt::rows::external(#port, #pattern, #whole_bag, #guard, #targets))
    }))
}

/// A `'static` slice of rows. Only in a constant of its own does the result of a call live so long.
fn rows(rows: impl ExactSizeIterator<Item = TokenStream>) -> TokenStream {
    if rows.len() == 0 { quote!(&[]) } else { quote!(const { &[#(#rows),*] }) }
}

fn targets(outcomes: &[Outcome], rt: &Runtime) -> TokenStream {
    let root = &rt.root;
    let targets = outcomes.iter().map(|outcome| match outcome {
        Outcome::State(index) => quote!(State(#index)),
        Outcome::Continue => quote!(Continue),
        Outcome::Computed(source) => quote!(Computed(#source)),
    });
    quote!(&[#(#root::info::Target::#targets),*])
}
