//! The trait `Equations`, which has the ports, and the struct of the values.

use heck::ToSnakeCase;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::ItemStruct;

use super::scope::{Scope, values, watched};
use super::system::{by_member, index_of, system};
use crate::equations::syntax::System;
use crate::shared::ports::Direction;
use crate::shared::runtime::Runtime;
use crate::shared::signature::Signature;
use crate::shared::tokens::{local, name, ours_at};

fn values_ident(model: &Ident) -> Ident {
    format_ident!("{}Values", name(model), span = ours_at(model.span()))
}

pub(in crate::equations) fn values_struct(
    system: &System,
    item: &ItemStruct,
    rt: &Runtime,
) -> TokenStream {
    let ident = values_ident(&item.ident);
    let doc = format!("The variables of `{}` at one time.", item.ident);
    let fields = system.variables.iter().map(|variable| {
        let (docs, field) = (&variable.docs, &variable.ident);
        let ty =
            if variable.repeat.is_some() { quote!(#rt::Vec<#rt::f64>) } else { quote!(#rt::f64) };
        quote!(#(#docs)* pub #field: #ty)
    });
    quote! {
        #[doc = #doc]
        #[derive(Clone, Debug, PartialEq)]
        #[allow(dead_code, missing_docs, unreachable_pub)]
        pub struct #ident { #(#fields),* }
    }
}

/// `this` is the `self` that the modeller's code sees.
pub(in crate::equations) fn model(
    equations: &System,
    this: &Ident,
    signature: &Signature,
) -> TokenStream {
    let rt = &signature.rt;
    let root = &rt.root;
    let scope = &Scope { system: equations, rt };
    let system = system(scope, this, signature);
    let [member, signal, polynomial, x, y] =
        ["member", "signal", "polynomial", "x", "y"].map(local);
    let [values, watched] = [values(), watched()];
    let [inputs, outputs] =
        [Direction::Input, Direction::Output].map(|way| signature.ports_type(way));
    let title = name(&signature.ident);
    let root_name = title.to_snake_case();
    let values_type = values_ident(&signature.ident);

    let fields = equations.variables.iter().enumerate().map(|(position, variable)| {
        let field = &variable.ident;
        match variable.repeat {
            Some(_) => quote!(#field: #values.all(#position)),
            None => quote!(#field: #values.variable(#position, 0).value()),
        }
    });
    let signals = equations.signals.iter().enumerate().map(|(position, signal)| {
        let port = &signal.ident;
        let send = quote_spanned!(ours_at(port.span())=> #y.#port.send(#rt::identity(#polynomial)));
        quote!(#position => #send,)
    });
    let output = by_member(
        scope,
        equations.events.iter().map(|event| {
            let sends =
                event.outputs.iter().map(|output| scope.with_numbers(output.send(&y, signature)));
            (index_of(&event.repeat), quote!(#(#sends)*))
        }),
    );
    let receive = signature.ports(Direction::Input).iter().map(|port| receive(scope, &port.ident));

    let integrator = quote!(#root::continuous::Integrator<Self>);
    let header = signature.implement(quote!(#root::continuous::Equations));
    quote! {
        #system

        #header {
            type Values = #values_type;
            type __Inputs = #inputs;
            type __Outputs = #outputs;

            fn __info() -> &'static #root::info::ModelInfo {
                const { &#rt::rows::model::<#integrator>(#title, #root_name, #root::info::ModelKind::Manual) }
            }

            #[inline]
            fn __read_back() -> #rt::Option<#rt::ReadBack<#integrator>> {
                use #rt::NoReadBack as _;
                #rt::Probe::<#integrator>::READ_BACK
            }

            fn __values(#values: &#rt::continuous::Reader<'_>) -> #values_type {
                #values_type { #(#fields),* }
            }

            #[inline]
            fn __send_signal(#signal: #rt::usize, #polynomial: #root::continuous::Signal, #y: &mut #outputs) {
                match #signal { #(#signals)* _ => #rt::unreachable() }
            }

            fn __output(&#this, #member: #rt::continuous::Member, #values: &#rt::continuous::Reader<'_>, #y: &mut #outputs) {
                #output
            }

            fn __receive(
                #watched: &mut #rt::continuous::Watched<'_, Self>,
                #x: &mut #inputs,
                #values: &mut #rt::continuous::Writer<'_>,
            ) {
                #(#receive)*
            }
        }
    }
}

/// Takes the messages of one port: the last signal, or each message with the first `on` that matches.
fn receive(scope: &Scope, port: &Ident) -> TokenStream {
    let [x, message, values] = [local("x"), local("message"), values()];
    let action = match scope.system.inputs.iter().position(|input| input == port) {
        Some(position) => quote!(#values.receive(#position, #message);),
        None => {
            let receipts =
                scope.system.receipts.iter().filter(|receipt| name(&receipt.port) == name(port));
            let arms = receipts.map(|receipt| {
                let (pattern, block) = (&receipt.pattern, scope.with_assignments(&receipt.block));
                quote!(#pattern => #block)
            });
            quote!(match #message { #(#arms)* #[allow(unreachable_patterns)] _ => {} })
        }
    };
    quote!(for #message in #x.#port.drain() { #action })
}
