//! The messages that have yet to be received and those that have yet to leave, and their way to the ports.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::Ident;
use syn::spanned::Spanned;
use syn::visit_mut::VisitMut;

use super::stored;
use crate::process::lower::{Stock, Usage, names};
use crate::process::syntax::Model;
use crate::shared::generics::ReplaceSelf;
use crate::shared::ports::{Direction, Port};
use crate::shared::signature::Signature;
use crate::shared::tokens::{adopted, local, name, ours_at};

/// The ports that are received from, each with the constant of its row.
fn inboxes<'a>(
    usage: &'a Usage,
    signature: &'a Signature,
) -> impl Iterator<Item = (&'a Port, &'a Ident)> {
    usage.stocks.values().filter_map(|row| match &row.stock {
        Stock::Port(port) => {
            Some((signature.ports(Direction::Input).by_name.get(&name(port))?, &row.constant))
        }
        Stock::Field(_) => None,
    })
}

pub(super) fn definition(usage: &Usage, signature: &Signature) -> TokenStream {
    let rt = &signature.rt;
    let root = &rt.root;
    let message = |port: &Port| {
        let mut message = port.message.clone();
        ReplaceSelf(&signature.ty).visit_type_mut(&mut message);
        message.into_token_stream()
    };
    let mut fields = Vec::new();
    let mut types = Vec::new();
    for (port, _) in inboxes(usage, signature) {
        let message = message(port);
        fields.push(names::inbox(&port.ident));
        types.push(quote!(#root::process::Store<#message>));
    }
    for port in signature.ports(Direction::Output).iter() {
        let message = message(port);
        fields.push(names::outbox(&port.ident));
        types.push(quote!(#rt::process::Vec<#message>));
    }
    let parameters: Vec<_> = (0..fields.len()).map(|index| format_ident!("__T{index}")).collect();
    let item = quote!(#[derive(#rt::Default)] struct __Messages<#(#parameters),*> { #(#fields: #parameters),* });
    let messages = stored::derived(&item, signature);
    let wrapper =
        stored::wrapper(&format_ident!("__Buffers"), &quote!(__Messages<#(#types),*>), signature);

    let generics = signature.bounded_generics();
    let (parameters, arguments, bounds) = generics.split_for_impl();
    quote! {
        #messages
        #wrapper

        #[automatically_derived]
        impl #parameters #rt::Default for __Buffers #arguments #bounds {
            fn default() -> Self {
                Self::new(#rt::Default::default())
            }
        }
    }
}

pub(super) fn ports_type(
    direction: Direction,
    model: &Model,
    signature: &Signature,
) -> TokenStream {
    let root = &signature.rt.root;
    let plural = direction.plural();
    match &model.interface {
        Some(interface) => quote!(<#interface as #root::Interface>::#plural),
        None => signature.ports_type(direction),
    }
}

/// Asserts that the model declares each port of its interface. That it declares no other, and with
/// the right types, follows from the code that reads and fills them.
pub(super) fn agreement(model: &Model, signature: &Signature) -> Option<TokenStream> {
    let interface = model.interface.as_ref()?;
    let span = ours_at(interface.span());
    let rt = signature.rt.at(span);
    let message =
        "processes list the ports of their interface too, in `#[inputs]` and `#[outputs]`";
    let assertions = [Direction::Input, Direction::Output].map(|direction| {
        let ports = ports_type(direction, model, signature);
        let count = signature.ports(direction).by_name.len();
        quote_spanned!(span=> const { ::core::assert!(<#ports as #rt::PortSet>::TABLE.len() <= #count, #message) };)
    });
    Some(quote!(#(#assertions)*))
}

/// The methods of `ProcessModel` that take the inputs and give the outputs.
pub(super) fn methods(model: &Model, usage: &Usage, signature: &Signature) -> TokenStream {
    let rt = &signature.rt;
    let time = &signature.time;
    let [x, y, buffers, scheduler] = [local("x"), local("y"), names::buffers(), names::scheduler()];
    let receptions = signature
        .ports(Direction::Input)
        .iter()
        .map(|port| reception(&port.ident, &x, model, usage, signature));
    let outputs: Vec<_> =
        signature.ports(Direction::Output).iter().map(|port| &port.ident).collect();
    let outboxes: Vec<_> = outputs.iter().map(|port| names::outbox(port)).collect();
    quote! {
        fn __receive(
            #x: &mut Self::__Inputs,
            #buffers: &mut Self::__Buffers,
            #scheduler: &mut #rt::process::Scheduler<Self::__Frame, #time>,
        ) {
            #(#receptions)*
        }

        #[inline]
        fn __has_output(#buffers: &Self::__Buffers) -> #rt::bool {
            false #(|| !#buffers.0.#outboxes.is_empty())*
        }

        #[inline]
        fn __output(#buffers: &Self::__Buffers, #y: &mut Self::__Outputs) {
            #(#rt::process::send_all(&#buffers.0.#outboxes, &mut #y.#outputs);)*
        }

        #[inline]
        fn __clear_output(#buffers: &mut Self::__Buffers) {
            #(#buffers.0.#outboxes.clear();)*
        }
    }
}

/// What becomes of the messages on one input port.
fn reception(
    port: &Ident,
    x: &Ident,
    model: &Model,
    usage: &Usage,
    signature: &Signature,
) -> Option<TokenStream> {
    let rt = &signature.rt;
    let [mut message, buffers, scheduler] =
        [local("message"), names::buffers(), names::scheduler()];
    let is_this = |other: &Ident| name(other) == name(port);
    let deed = if let Some((_, row)) =
        inboxes(usage, signature).find(|(inbox, _)| is_this(&inbox.ident))
    {
        let inbox = names::inbox(port);
        quote!(#scheduler.deliver(&mut #buffers.0.#inbox, #rt::process::Place::new(#row, 0), #message))
    } else {
        let process = model.processes.iter().find(|process| process.on.iter().any(is_this))?;
        let span = process.on.iter().find(|other| is_this(other))?.span();
        message.set_span(message.span().located_at(span));
        let ident = adopted(&process.ident);
        let argument = process.parameters.first().map(|_| &message);
        let frame = quote_spanned!(ours_at(span)=> Self::#ident(#argument));
        quote!(#scheduler.admit(__Frame::new(__Started::#ident(#frame))))
    };
    Some(quote!(for #message in #x.#port.drain() { #deed; }))
}
