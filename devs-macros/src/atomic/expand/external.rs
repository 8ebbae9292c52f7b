//! δext and δcon. δext goes through the bag port by port, and message by message.

use indexmap::IndexMap;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::{Ident, Pat};

use super::failure;
use super::method::{Destructured, Method};
use crate::atomic::syntax::{Confluent, External, Outcome, Rules, State};
use crate::shared::ports::Direction;
use crate::shared::runtime::force_inline;
use crate::shared::signature::Signature;
use crate::shared::tokens::{bindings, local, name};
use crate::shared::type_checks::Checked;
use crate::shared::{clauses, flow};

/// An external rule, and the state that it is written on unless it holds in every state.
type Rule<'a> = (Option<&'a State>, &'a External);

pub(super) fn transition(rules: &Rules, signature: &Signature) -> TokenStream {
    let sources = rules.all_external().map(|(_, rule)| &rule.source);
    let method = &Method::new(rules, signature, quote!(#(#sources)*));
    if method.code.is_empty() {
        return TokenStream::new();
    }
    let this = &method.this;
    let rt = &signature.rt;
    let inline = force_inline();
    let imports = method.imports();
    let [clock_type, deadline] = signature.clock_and_deadline();
    let inputs = signature.ports_type(Direction::Input);
    let [x, clock, timer] = ["x", "clock", "timer"].map(local);
    let mut by_port = IndexMap::<_, Vec<Rule>>::new();
    for port in signature.ports(Direction::Input).iter() {
        by_port.entry(name(&port.ident)).or_default();
    }
    rules.all_external().for_each(|rule| by_port.entry(name(&rule.1.port)).or_default().push(rule));
    by_port.retain(|_, rules| !rules.is_empty());
    let loops = by_port.values().map(|rules| port_loop(method, &rules[0].1.port, rules));
    let ports = if signature.interface.is_some() && by_port.len() > 1 {
        // Only the compiler knows the order in which the interface declares them.
        let position = local("position");
        let names = by_port.keys();
        let all = quote!(#rt::Names::of::<#inputs>());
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
            let mut #timer = #rt::BagTimer::new(#clock);
            #ports
            #timer.deadline()
        }
    }
}

fn port_loop(method: &Method, port: &Ident, rules: &[Rule]) -> TokenStream {
    let rt = &method.signature.rt;
    let this = &method.this;
    let place = method.borrowed_state();
    let label = flow::rule_label();
    let [x, timer, clock] = ["x", "timer", "clock"].map(local);
    let [message, bag] = ["message", "bag"].map(local);

    let continues =
        rules.iter().any(|(_, rule)| rule.transition.outcomes.contains(&Outcome::Continue));
    let visible_clock = method.clock(&clock);
    // Reading the clock can cost a call of `ta`.
    let read_clock = (continues || visible_clock.is_some())
        .then(|| quote!(let #clock = #rt::next_clock(&*#this, &mut #timer);));
    let label = continues.then(|| quote!(#label:));

    let Checked { check, value: x } =
        method.signature.checked_ports(quote!((&mut *#x)), port, Direction::Input);
    // A rule for every state must not lead out of a failure, later in the same bag.
    let failed = failure::patterns(method);
    if rules.iter().any(|(_, rule)| rule.whole_bag) {
        let arms = rules.iter().map(|&rule| arm_over_bag(method, rule));
        return quote!({
            #check
            let mut #bag = #x.#port.drain();
            while !#bag.is_empty() {
                #read_clock #visible_clock
                #label {
                    match (#place,) {
                        #((#failed,) => { #rt::Iterator::next(&mut #bag); })*
                        #(#arms)*
                        _ => { #rt::Iterator::next(&mut #bag); }
                    }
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
                match (#place, #message) { #((#failed, _) => {})* #(#arms)* _ => {} }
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
    let transition = method.transition(state, &rule.transition);
    let timer = local("timer");
    let restart = rule.transition.gives_a_state().then(|| quote!(#timer.restart();));
    quote!({ #transition #restart })
}

fn overridable((_, rule): Rule) -> Option<TokenStream> {
    rule.is_shared.then(|| quote!(#[allow(unreachable_patterns)]))
}

/// An arm of one `match` on state and message, in which the compiler finds the rules that can
/// never match.
fn arm_over_message(method: &Method, rule: Rule) -> TokenStream {
    let (state, guard) = condition(method, rule);
    let message = &rule.1.pattern;
    let guard = guard.into_iter();
    let effect = effect(method, rule);
    let pattern = quote_spanned!(rule.1.port.span()=> (#state, #message));
    let overridable = overridable(rule);
    quote!(#overridable #pattern #(if #guard)* => #effect)
}

/// An arm for a port on which some rule takes the whole bag. A message is looked at before it is
/// taken, since a later rule may want it back in the bag.
fn arm_over_bag(method: &Method, rule: Rule) -> TokenStream {
    let rt = &method.signature.rt;
    let bag = local("bag");
    let (state, guard) = condition(method, rule);
    let effect = effect(method, rule);
    let pattern = &rule.1.pattern;
    let bound = bindings(pattern);
    let uses = quote!(#(let _ = &#bound;)*);
    let state = quote_spanned!(rule.1.port.span()=> (#state,));
    let overridable = overridable(rule);
    if rule.1.whole_bag {
        let guard = guard.map(
            |guard| quote!(if { #(let #bound = &#bag;)* #uses if #guard { true } else { false } }),
        );
        return quote!(#overridable #state #guard => { let #pattern = #rt::rest_of(&mut #bag); #uses #effect });
    }
    let is_variable =
        matches!(pattern, Pat::Ident(name) if name.subpat.is_none()) && !bound.is_empty();
    let always = guard.is_none() && (is_variable || matches!(pattern, Pat::Wild(_)));
    let message = local("message");
    let guard = guard.unwrap_or_else(|| quote!(true));
    let hit =
        flow::matches(&message, pattern, quote!({ #uses if #guard { true } else { false } }), rt);
    let test =
        (!always).then(|| quote!(if #rt::test_first(&mut #bag, |#message| (#hit, #message))));
    quote! {
        #[allow(unused_mut)]
        #overridable
        #state #test => {
            let #rt::Some(#pattern) = #rt::Iterator::next(&mut #bag) else { #rt::unreachable() };
            #uses
            #effect
        }
    }
}

pub(super) fn confluent(rules: &Rules, signature: &Signature) -> TokenStream {
    let rt = &signature.rt;
    let function = match &rules.confluent {
        Confluent::InternalFirst => return TokenStream::new(),
        Confluent::ExternalFirst => quote!(#rt::external_first),
        Confluent::With(function) => function.to_token_stream(),
    };
    let [x, clock, own] = ["x", "clock", "confluent"].map(local);
    let [clock_type, deadline] = signature.clock_and_deadline();
    let inputs = signature.ports_type(Direction::Input);
    quote! {
        #[inline]
        fn confluent(&mut self, #x: &mut #inputs, #clock: #clock_type) -> #deadline {
            let #own: fn(&mut Self, &mut #inputs, #clock_type) -> #deadline = #function;
            #own(self, #x, #clock)
        }
    }
}
