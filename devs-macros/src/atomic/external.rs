//! δext from the rules: a fold over the bag, port by port and message by message.

use indexmap::IndexMap;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::{Ident, Pat};

use super::expand::{Destructured, Method};
use super::parse::{External, Outcome, State};
use crate::ports::Direction;
use crate::runtime::force_inline;
use crate::tokens::{bindings, local, name};
use crate::{clauses, flow};

type Rule<'a> = (Option<&'a State>, &'a External);

pub(super) fn method(method: &Method) -> TokenStream {
    if method.code.is_empty() {
        return TokenStream::new();
    }
    let Method { rules, signature, this, .. } = method;
    let (rt, inline, imports) = (&signature.rt, force_inline(), method.imports());
    let ([clock_type, deadline], inputs) =
        (signature.clock_and_deadline(), signature.ports_type(Direction::Input));
    let (x, clock, fold) = (local("x"), local("clock"), local("fold"));
    let mut by_port = IndexMap::<_, Vec<Rule>>::new();
    for port in signature.ports(Direction::Input).iter() {
        by_port.entry(name(&port.ident)).or_default();
    }
    rules.all_external().for_each(|rule| by_port.entry(name(&rule.1.port)).or_default().push(rule));
    by_port.retain(|_, rules| !rules.is_empty());
    let loops = by_port.values().map(|rules| port_loop(method, &rules[0].1.port, rules));
    let ports = if signature.interface.is_some() && by_port.len() > 1 {
        // Only the compiler knows the order in which the interface declares them.
        let (position, names, all) =
            (local("position"), by_port.keys(), quote!(#rt::Names::of::<#inputs>()));
        quote! {
            for #position in 0..const { #all.count() } {
                #(if #rt::Some(#position) == const { #all.position(#names) } #loops)*
            }
        }
    } else {
        loops.collect()
    };
    quote! {
        #inline
        fn external(&mut #this, #x: &mut #inputs, #clock: #clock_type) -> #deadline {
            #imports
            let mut #fold = #rt::BagTimer::new(#clock);
            #ports
            #fold.deadline()
        }
    }
}

fn port_loop(method: &Method, port: &Ident, rules: &[Rule]) -> TokenStream {
    let (rt, this, place) = (&method.signature.rt, &method.this, method.borrowed_state());
    let (x, fold, clock, label) = (local("x"), local("fold"), local("clock"), flow::rule_label());
    let (message, bag) = (local("message"), local("bag"));

    let continues =
        rules.iter().any(|(_, rule)| rule.transition.outcomes.contains(&Outcome::Continue));
    let visible_clock = method.clock(&clock);
    // Reading the clock can cost a call of `ta`.
    let read_clock = (continues || visible_clock.is_some())
        .then(|| quote!(let #clock = #rt::next_clock(&*#this, &mut #fold);));
    let label = continues.then(|| quote!(#label:));

    let (check, x) = method.signature.facing(quote!((&mut *#x)), port, Direction::Input);
    if rules.iter().any(|(_, rule)| rule.whole_bag) {
        let arms = rules.iter().map(|&rule| arm_over_bag(method, rule));
        return quote!({
            #check
            let mut #bag = #x.#port.drain();
            while !#bag.is_empty() {
                #read_clock #visible_clock
                #label {
                    match (#place,) { #(#arms)* _ => { #rt::Iterator::next(&mut #bag); } }
                }
            }
        });
    }
    let arms = rules.iter().map(|&rule| arm_over_message(method, rule));
    let inline = force_inline();
    quote!({
        #check
        #rt::receive(&mut #x.#port, #inline |#message| {
            #read_clock #visible_clock
            #label {
                match (#place, #message) { #(#arms)* _ => {} }
            }
        });
    })
}

/// The pattern for the rule's state, and its guard.
fn condition(method: &Method, (state, rule): Rule) -> (TokenStream, Option<TokenStream>) {
    let Destructured { pattern, uses } = match state {
        Some(state) => method.destructure(state, &rule.guard),
        None => Destructured { pattern: quote!(_), uses: quote!() },
    };
    let guard = rule.guard.as_ref().map(|guard| {
        if clauses::binds(guard) {
            quote!({ #uses true } && #guard)
        } else {
            quote!({ #uses #guard })
        }
    });
    (pattern, guard)
}

fn effect(method: &Method, (state, rule): Rule) -> TokenStream {
    let (transition, fold) = (method.transition(state, &rule.transition), local("fold"));
    let restart = rule.transition.gives_a_state().then(|| quote!(#fold.restart();));
    quote!({ #transition #restart })
}

/// An arm of one `match` on state and message, in which the compiler finds the rules that can
/// never match.
fn arm_over_message(method: &Method, rule: Rule) -> TokenStream {
    let (state, guard) = condition(method, rule);
    let (message, guard, effect) = (&rule.1.pattern, guard.into_iter(), effect(method, rule));
    let pattern = quote_spanned!(rule.1.port.span()=> (#state, #message));
    quote!(#pattern #(if #guard)* => #effect)
}

/// An arm for a port on which some rule takes the whole bag. A message is looked at before it is
/// taken, since a later rule may want it back in the bag.
fn arm_over_bag(method: &Method, rule: Rule) -> TokenStream {
    let (rt, bag) = (&method.signature.rt, local("bag"));
    let ((state, guard), effect) = (condition(method, rule), effect(method, rule));
    let pattern = &rule.1.pattern;
    let bound = bindings(pattern);
    let uses = quote!(#(let _ = &#bound;)*);
    let state = quote_spanned!(rule.1.port.span()=> (#state,));
    if rule.1.whole_bag {
        let guard = guard.map(
            |guard| quote!(if { #(let #bound = &#bag;)* #uses if #guard { true } else { false } }),
        );
        return quote!(#state #guard => { let #pattern = #rt::rest_of(&mut #bag); #uses #effect });
    }
    let is_variable =
        matches!(pattern, Pat::Ident(name) if name.subpat.is_none()) && !bound.is_empty();
    let always = guard.is_none() && (is_variable || matches!(pattern, Pat::Wild(_)));
    let (message, guard) = (local("message"), guard.unwrap_or_else(|| quote!(true)));
    let hit =
        flow::matches(&message, pattern, quote!({ #uses if #guard { true } else { false } }), rt);
    let test =
        (!always).then(|| quote!(if #rt::test_first(&mut #bag, |#message| (#hit, #message))));
    quote! {
        #[allow(unused_mut)]
        #state #test => {
            let #rt::Some(#pattern) = #rt::Iterator::next(&mut #bag) else { #rt::unreachable() };
            #uses
            #effect
        }
    }
}
