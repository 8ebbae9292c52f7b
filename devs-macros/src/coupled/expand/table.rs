//! The constant table of components and arrows.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Expr;

use super::link::{ARRIVED, SENT};
use crate::coupled::syntax::{Arrow, End, Network, Receivers, Select, Via};
use crate::shared::clauses::{self, Clause};
use crate::shared::runtime::Runtime;
use crate::shared::tokens::{name, text};

/// `types` has each field's type as a `Component`.
pub(super) fn kind(network: &Network, types: &[TokenStream], rt: &Runtime) -> TokenStream {
    let root = &rt.root;
    let components = network.components.iter().zip(types).map(|((name, component), ty)| {
        let is_collection = component.is_collection;
        let is_pool = component.is_pool;
        quote!(#rt::rows::component(#name, #is_collection, #is_pool, #ty::table))
    });
    let is_written = |arrow: &&Arrow| {
        arrow.reaction.is_none()
            && !arrow.from.component().is_some_and(|sender| network.is_link(sender))
    };
    let couplings = network.arrows.iter().filter(is_written).map(|arrow| {
        let from = end(&arrow.from, network, rt);
        match (&arrow.via, &arrow.to) {
            (Some(via), Some(to)) => halves(from, via, to, &arrow.clauses, network, rt),
            (_, to) => {
                let to = rt.optional(to.as_ref().map(|to| end(to, network, rt)));
                let clauses = rt.optional(clauses::text(&arrow.clauses));
                quote!(#rt::rows::coupling(#from, #to, #clauses))
            }
        }
    });
    let structure = network.statements().map(|(statement, reaction)| {
        let from = end(&statement.from, network, rt);
        let effect = text(&reaction.effect);
        let clauses = rt.optional(clauses::text(&reaction.clauses));
        quote!(#rt::rows::statement(#from, #clauses, #effect))
    });
    let select = match &network.select {
        Some(Select::Function(function)) => {
            let function = text(function);
            quote!(Function(#function))
        }
        _ => {
            let priority = network.priority();
            quote!(Priority(&[#(#priority),*]))
        }
    };
    quote! {
        #rt::rows::coupled(
            const { &[#(#components),*] },
            const { &[#(#couplings),*] },
            const { &[#(#structure),*] },
            #root::info::SelectInfo::#select,
        )
    }
}

/// The rows of an arrow that goes `via` a link. The first has Z, the delay and the clauses.
fn halves(
    from: TokenStream,
    via: &Via,
    to: &End<Receivers, Expr>,
    clauses: &[Clause],
    network: &Network,
    rt: &Runtime,
) -> TokenStream {
    let link = rt.optional(network.position(&via.link));
    let message = rt.optional(to.message.as_ref().map(text));
    let delay = via.delay.as_ref().map(|delay| format!("after {}", text(delay)));
    let clauses = delay
        .into_iter()
        .chain(clauses::text(clauses))
        .reduce(|delay, rest| format!("{delay} {rest}"));
    let clauses = rt.optional(clauses);
    let receiver = rt.optional(to.component().and_then(|component| network.position(component)));
    let index = rt.optional(to.index.as_ref().map(text));
    let port = name(&to.port);
    let none = quote!(#rt::None);
    quote! {
        #rt::rows::coupling(#from, #rt::Some(#rt::rows::end(#link, #none, #SENT, #message)), #clauses),
        #rt::rows::coupling(
            #rt::rows::end(#link, #none, #ARRIVED, #none),
            #rt::Some(#rt::rows::end(#receiver, #index, #port, #none)),
            #none,
        )
    }
}

fn end(end: &End<impl ToTokens, impl ToTokens>, network: &Network, rt: &Runtime) -> TokenStream {
    let component = rt.optional(end.component().and_then(|component| network.position(component)));
    let index = rt.optional(end.index.as_ref().map(text));
    let message = rt.optional(end.message.as_ref().map(text));
    let port = name(&end.port);
    quote!(#rt::rows::end(#component, #index, #port, #message))
}
