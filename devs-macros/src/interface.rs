//! `#[interface]`: ports that several models share.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{Fields, Item, parse_quote};

use crate::errors::Errors;
use crate::ports::Direction;
use crate::runtime::Runtime;
use crate::signature::{Signature, Subject};
use crate::{cfg, generics};

struct Arguments(Runtime);

impl Parse for Arguments {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        Ok(Self(if input.is_empty() { Runtime::default() } else { Runtime::parse(input)? }))
    }
}

pub(crate) fn expand(arguments: TokenStream, tokens: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let rt = errors.parse::<Arguments>(arguments.clone()).map(|given| given.0).unwrap_or_default();
    let root = rt.root.clone();
    if let Some(calls) = cfg::split(&tokens, |item| quote!(#[#root::interface(#arguments)] #item)) {
        return calls;
    }
    let mut item = match errors.parse(tokens) {
        Some(Item::Struct(item)) => item,
        other => {
            other.iter().for_each(|item| {
                errors.add(item, "`#[interface]` goes on a unit struct: `struct Name;`")
            });
            return quote!(#other #errors);
        }
    };
    let subject = Subject::of_item(&item.ident, &item.generics);
    let (signature, _) = Signature::take(&mut item.attrs, &[], subject, rt, &mut errors);
    if let Some(other) = &signature.interface {
        errors
            .add(other, "an interface declares its own ports; for another name, use a type alias");
        return quote!(#item #errors);
    }
    if !item.fields.is_empty() {
        errors.add(&item.fields, "an interface has ports and no data; write `struct Name;`");
    } else if !item.generics.params.is_empty() {
        let marker = generics::marker(&item.generics, &signature.rt);
        (item.fields, item.semi_token) =
            (Fields::Unnamed(parse_quote!((#marker))), Some(Default::default()));
    }

    let Signature { rt, time, ty, .. } = &signature;
    let generics = signature.generics_of_ports();
    let (parameters, _, bounds) = generics.split_for_impl();
    let [inputs, outputs] =
        [Direction::Input, Direction::Output].map(|way| signature.ports_type(way));
    let ports = signature.port_structs();
    quote! {
        #item #errors #ports

        impl #parameters #rt::Declared for #ty #bounds {}

        impl #parameters #root::Interface for #ty #bounds {
            type Time = #time;
            type Inputs = #inputs;
            type Outputs = #outputs;
        }
    }
}
