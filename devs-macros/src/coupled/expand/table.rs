//! The constant table of components and arrows.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use crate::coupled::syntax::{End, Network, Select};
use crate::shared::clauses;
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
    let couplings = network.arrows.iter().filter(|arrow| arrow.reaction.is_none()).map(|arrow| {
        let from = end(&arrow.from, network, rt);
        let to = rt.optional(arrow.to.as_ref().map(|to| end(to, network, rt)));
        let clauses = rt.optional(clauses::text(&arrow.clauses));
        quote!(#rt::rows::coupling(#from, #to, #clauses))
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

fn end(end: &End<impl ToTokens, impl ToTokens>, network: &Network, rt: &Runtime) -> TokenStream {
    let component = rt.optional(end.component().and_then(|component| network.position(component)));
    let index = rt.optional(end.index.as_ref().map(text));
    let message = rt.optional(end.message.as_ref().map(text));
    let port = name(&end.port);
    quote!(#rt::rows::end(#component, #index, #port, #message))
}
