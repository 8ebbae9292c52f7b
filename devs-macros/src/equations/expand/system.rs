//! The trait `System`: the equations as the solver calls them.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::scope::{Scope, values, watched};
use crate::equations::syntax::Repeat;
use crate::shared::runtime::force_inline;
use crate::shared::signature::Signature;
use crate::shared::tokens::{local, name, text};

/// `this` is the `self` that the modeller's code sees.
pub(super) fn system(scope: &Scope, this: &Ident, signature: &Signature) -> TokenStream {
    let Scope { system, rt } = scope;
    let root = &rt.root;
    let [member, signal, values, watched] = [local("member"), local("signal"), values(), watched()];

    let variable_names = system.variables.iter().map(|variable| name(&variable.ident));
    let input_names = system.inputs.iter().map(name);
    let signal_names = system.signals.iter().map(|signal| name(&signal.ident));
    let condition_texts = system.events.iter().map(|event| text(&event.condition));
    let length = |repeat: &Option<Repeat>| rt.optional(repeat.as_ref().map(|repeat| &repeat.len));
    let variable_lengths = system.variables.iter().map(|variable| length(&variable.repeat));
    let condition_lengths = system.events.iter().map(|event| length(&event.repeat));

    let first_value = by_member(
        scope,
        system.variables.iter().map(|variable| {
            let first = &variable.first;
            (index_of(&variable.repeat), quote!(#first))
        }),
    );
    let derivative = by_member(
        scope,
        system.variables.iter().map(|variable| {
            let mut all = system.derivatives.iter();
            match all.find(|derivative| name(&derivative.variable) == name(&variable.ident)) {
                Some(derivative) => (derivative.index.as_ref(), scope.real(&derivative.value)),
                None => (None, quote!(#rt::unreachable())),
            }
        }),
    );
    let events = system.events.iter();
    let condition = by_member(
        scope,
        events.clone().map(|event| (index_of(&event.repeat), scope.with_reals(&event.condition))),
    );
    let react = by_member(
        scope,
        events.map(|event| (index_of(&event.repeat), scope.with_assignments(&event.block))),
    );
    let positions = 0..system.signals.len();
    let signals = system.signals.iter().map(|signal| scope.real(&signal.value));

    let inline = force_inline();
    let header = signature.implement(quote!(#rt::continuous::System));
    let reader = quote!(&#rt::continuous::Reader<'_>);
    quote! {
        #header {
            const __NAMES: &'static #rt::continuous::Declarations = &#rt::continuous::Declarations {
                variables: &[#(#variable_names),*],
                inputs: &[#(#input_names),*],
                signals: &[#(#signal_names),*],
                conditions: &[#(#condition_texts),*],
            };

            fn __lengths(&#this) -> [#rt::Vec<#rt::Option<#rt::usize>>; 2] {
                [#rt::continuous::vec![#(#variable_lengths),*], #rt::continuous::vec![#(#condition_lengths),*]]
            }

            fn __first_value(&#this, #member: #rt::continuous::Member) -> #rt::f64 { #first_value }

            #inline
            fn __derivative(&#this, #member: #rt::continuous::Member, #values: #reader) -> #root::continuous::Real {
                #derivative
            }

            #[inline]
            fn __signal(&#this, #signal: #rt::usize, #values: #reader) -> #root::continuous::Real {
                match #signal { #(#positions => #signals,)* _ => #rt::unreachable() }
            }

            #[inline]
            fn __condition(&#this, #member: #rt::continuous::Member, #values: #reader) -> #rt::bool {
                #condition
            }

            fn __react(
                #watched: &mut #rt::continuous::Watched<'_, Self>,
                #member: #rt::continuous::Member,
                #values: &mut #rt::continuous::Writer<'_>,
            ) {
                #react
            }
        }
    }
}

pub(super) fn index_of(repeat: &Option<Repeat>) -> Option<&Ident> {
    repeat.as_ref().map(|repeat| &repeat.index)
}

/// A `match` on the declaration of a `Member`. Each arm comes with the name of its index.
pub(super) fn by_member<'a>(
    scope: &Scope,
    arms: impl Iterator<Item = (Option<&'a Ident>, TokenStream)>,
) -> TokenStream {
    let rt = scope.rt;
    let member = local("member");
    let arms = arms.enumerate().map(|(position, (index, body))| {
        let index = index.into_iter();
        quote!(#position => { #(let #index = #member.index; let _ = &#index;)* #body })
    });
    quote!(match #member.declaration { #(#arms)* _ => #rt::unreachable() })
}
