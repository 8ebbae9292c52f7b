//! The constant table of components and arrows.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::arrow::End;
use super::expand::as_component;
use super::parse::{Network, Select};
use crate::clauses;
use crate::runtime::Runtime;
use crate::signature::Signature;
use crate::tokens::{name, text};

pub fn kind(network: &Network, signature: &Signature) -> TokenStream {
    let (rt, root) = (&signature.rt, &signature.rt.root);
    let components = network.components.iter().map(|(name, component)| {
        let (is_collection, ty) = (component.is_collection, as_component(component, signature));
        quote!(#rt::rows::component(#name, #is_collection, #ty::table))
    });
    let couplings = network.arrows.iter().map(|arrow| {
        let from = end(&arrow.from, network, rt);
        let to = rt.optional(arrow.to.as_ref().map(|to| end(to, network, rt)));
        let clauses = rt.optional(clauses::text(&arrow.clauses));
        quote!(#rt::rows::coupling(#from, #to, #clauses))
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
        #rt::rows::coupled(const { &[#(#components),*] }, const { &[#(#couplings),*] }, #root::info::SelectInfo::#select)
    }
}

fn end(end: &End<impl ToTokens, impl ToTokens>, network: &Network, rt: &Runtime) -> TokenStream {
    let component = rt.optional(end.component().and_then(|component| network.position(component)));
    let (index, message) =
        (rt.optional(end.index.as_ref().map(text)), rt.optional(end.message.as_ref().map(text)));
    let port = name(&end.port);
    quote!(#rt::rows::end(#component, #index, #port, #message))
}
