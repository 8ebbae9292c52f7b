//! The struct of an interface, its ports and `impl Interface`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Fields, parse_quote};

use super::syntax::Interface;
use crate::shared::generics;
use crate::shared::ports::Direction;
use crate::shared::signature::Signature;

pub(super) fn interface(Interface { mut item, signature }: Interface) -> TokenStream {
    // An interface that borrows another's ports has been reported, and has none to generate.
    if signature.interface.is_some() {
        return quote!(#item);
    }
    let Signature { rt, time, ty, .. } = &signature;
    let root = &rt.root;
    if item.fields.is_empty() && !item.generics.params.is_empty() {
        let marker = generics::marker(&item.generics, rt);
        item.fields = Fields::Unnamed(parse_quote!((#marker)));
        item.semi_token = Some(Default::default());
    }
    let generics = signature.generics_of_ports();
    let (parameters, _, bounds) = generics.split_for_impl();
    let [inputs, outputs] =
        [Direction::Input, Direction::Output].map(|way| signature.ports_type(way));
    let ports = signature.port_structs();
    quote! {
        #item #ports

        impl #parameters #rt::Declared for #ty #bounds {}

        impl #parameters #root::Interface for #ty #bounds {
            type Time = #time;
            type Inputs = #inputs;
            type Outputs = #outputs;
        }
    }
}
