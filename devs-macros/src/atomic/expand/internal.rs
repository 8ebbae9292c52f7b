//! What a model does by itself: ta, λ and δint.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::Expr;
use syn::spanned::Spanned;

use super::method::{Destructured, Method};
use crate::atomic::syntax::{Rules, State};
use crate::shared::ports::Direction;
use crate::shared::runtime::force_inline;
use crate::shared::signature::Signature;
use crate::shared::tokens::{bare_expr, local};

pub(super) fn initial_elapsed(rules: &Rules, signature: &Signature) -> TokenStream {
    let elapsed: TimeRule = |state| state.initial.as_ref()?.elapsed.as_ref();
    time_method(quote!(initial_elapsed), elapsed, quote!(ZERO), rules, signature)
}

pub(super) fn ta(rules: &Rules, signature: &Signature) -> TokenStream {
    time_method(quote!(ta), |state| state.ta.as_ref(), quote!(INFINITY), rules, signature)
}

/// Finds the expression for a time in a state's rules.
type TimeRule = fn(&State) -> Option<&Expr>;

/// The method `function`, which gives the constant `otherwise` in states without a `rule`.
fn time_method(
    function: TokenStream,
    rule: TimeRule,
    otherwise: TokenStream,
    rules: &Rules,
    signature: &Signature,
) -> TokenStream {
    let times = rules.states.iter().filter_map(rule);
    let method = Method::new(rules, signature, quote!(#(#times)*));
    if method.code.is_empty() {
        return TokenStream::new();
    }
    let arm = |state: &State| {
        let time = rule(state)?;
        let Destructured { pattern, uses } = method.destructure(state, time);
        let time = as_time(time, state, signature);
        Some(quote!(#pattern => { #uses #time }))
    };
    let root = &signature.rt.root;
    let body = method.dispatch(arm, quote!(#root::Time::#otherwise));
    let inline = force_inline();
    let this = &method.this;
    let base = &signature.time;
    quote!(#inline fn #function(&#this) -> #base { #body })
}

/// `time` as a value of the model's time base. A bare literal is converted, a bare field is read,
/// and anything else must have the right type.
fn as_time(time: &Expr, state: &State, signature: &Signature) -> TokenStream {
    match bare_expr(time) {
        Expr::Path(path) if state.fields.iter().any(|field| path.path.is_ident(&field.binding)) => {
            quote_spanned!(time.span()=> *#path)
        }
        _ => signature.literal_time(time).unwrap_or_else(|| time.to_token_stream()),
    }
}

pub(super) fn output(rules: &Rules, signature: &Signature) -> TokenStream {
    let all = rules.states.iter().flat_map(|state| &state.outputs);
    let method = Method::new(rules, signature, quote!(#(#all)*));
    if method.code.is_empty() {
        return TokenStream::new();
    }
    let [y, now] = ["y", "clock"].map(local);
    let arm = |state: &State| {
        let outputs = Some(&state.outputs).filter(|outputs| !outputs.is_empty())?;
        let Destructured { pattern, uses } = method.destructure(state, quote!(#(#outputs)*));
        let sends = outputs.iter().map(|output| output.send(&y, signature));
        Some(quote!(#pattern => { #uses #(#sends)* }))
    };
    let clock = method.clock(&now);
    let body = method.dispatch(arm, quote!({}));
    let inline = force_inline();
    let this = &method.this;
    let outputs = signature.ports_type(Direction::Output);
    let [clock_type, _] = signature.clock_and_deadline();
    quote! {
        #inline
        fn output(&#this, #y: &mut #outputs, #now: #clock_type) { #clock #body }
    }
}

pub(super) fn transition(rules: &Rules, signature: &Signature) -> TokenStream {
    let targets = rules.states.iter().filter_map(|state| Some(&state.internal.as_ref()?.target));
    let method = Method::new(rules, signature, quote!(#(#targets)*));
    if method.code.is_empty() {
        return TokenStream::new();
    }
    let arm = |state: &State| {
        let transition = method.transition(Some(state), state.internal.as_ref()?);
        let pattern = method.destructure(state, quote!()).pattern;
        Some(quote!(#pattern => { #transition }))
    };
    let now = local("clock");
    let clock = method.clock(&now);
    let body = method.dispatch(arm, quote!({}));
    let inline = force_inline();
    let this = &method.this;
    let [clock_type, _] = signature.clock_and_deadline();
    quote!(#inline fn internal(&mut #this, #now: #clock_type) { #clock #body })
}
