//! The `structure` block. A statement's messages are kept pending while the step routes its
//! messages, and its effect runs on them after the step's transitions.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::Ident;

use super::message::rebind;
use super::migration;
use super::scope::Scope;
use super::type_checks;
use crate::coupled::syntax::{Arrow, Reaction};
use crate::shared::ports::Direction;
use crate::shared::tokens::{local, text};
use crate::shared::type_checks::Checked;

/// For each statement, the name and type of the field that holds its pending messages.
pub(super) fn pending_fields(scope: &Scope) -> impl Iterator<Item = (Ident, TokenStream)> {
    let statements = scope.network.statements();
    statements
        .map(|(statement, _)| (pending_field(scope, statement), pending_type(scope, statement)))
}

fn pending_field(scope: &Scope, statement: &Arrow) -> Ident {
    let earlier =
        scope.network.statements().take_while(|(other, _)| !std::ptr::eq(*other, statement));
    format_ident!("pending_{}", earlier.count())
}

fn pending_type(scope: &Scope, statement: &Arrow) -> TokenStream {
    let Scope { network, signature, rt, .. } = scope;
    let Some(position) = scope.position(&statement.from) else {
        let inputs = signature.ports_type(Direction::Input);
        return quote!(#rt::PendingMessages<#rt::usize, #inputs>);
    };
    let root = &rt.root;
    let component = &network.components[position];
    let sender = component.index_type(rt);
    let ty = type_checks::component_type(position, component, signature).value;
    quote!(#rt::PendingMessages<#sender, <#ty::Member as #root::Model>::Outputs>)
}

/// The port that `statement` starts at, within the ports of one pending message.
fn pending_port(scope: &Scope, statement: &Arrow) -> TokenStream {
    let ports = local("ports");
    let Checked { check, value } =
        scope.checked_ports(quote!((&mut *#ports)), &statement.from, Direction::Output);
    let port = &statement.from.port;
    quote!(({ #check #value }).#port)
}

/// Keeps the message for `statement`, or only its sender if that is all the statement reads.
pub(super) fn keep_pending(scope: &Scope, statement: &Arrow) -> TokenStream {
    let [parts, message, ports] = ["parts", "message", "ports"].map(local);
    let pending = pending_field(scope, statement);
    let sender = match statement.from.component() {
        Some(_) => local("sender").into_token_stream(),
        None => quote!(0),
    };
    let port = pending_port(scope, statement);
    let send = statement.needs_message().then(|| quote!(#port.send(#message);));
    quote!(#parts.#pending.add(#sender, |#ports| { #send });)
}

/// The items of `Coupled` that run the block, if there is one.
pub(super) fn react(scope: &Scope) -> Option<TokenStream> {
    let Scope { network, rt, this, .. } = scope;
    network.statements().next()?;
    let parts = local("parts");
    let pending = network.statements().map(|(statement, _)| pending_field(scope, statement));
    let runs = network.statements().map(|(statement, reaction)| run(scope, statement, reaction));
    Some(quote! {
        const REACTS: #rt::bool = true;

        #[inline]
        #[allow(unused_variables, unused_mut, unreachable_patterns, clippy::single_match)]
        fn __react(&mut #this, #parts: &mut Self::Parts) -> #rt::Result<#rt::bool> {
            if #(#parts.#pending.is_empty())&&* {
                return #rt::Ok(false);
            }
            #(#runs)*
            #rt::Ok(true)
        }
    })
}

/// Runs one statement on each of its pending messages.
fn run(scope: &Scope, statement: &Arrow, reaction: &Reaction) -> TokenStream {
    let [parts, sender, ports, message] = ["parts", "sender", "ports", "message"].map(local);
    let mut code = migration::pass_parts(reaction.code(), scope.network);
    if let Some(pattern) = statement.from.message.as_ref().filter(|_| statement.needs_message()) {
        let port = pending_port(scope, statement);
        let matched = rebind(quote!(#message), pattern, code);
        code = quote! {
            let #ports = &mut #ports;
            for #message in #port.drain() { #matched }
        };
    }
    if let Some(pattern) = &statement.from.index {
        code = rebind(quote!(#sender), pattern, code);
    }
    let pending = pending_field(scope, statement);
    let label = text(&statement.from.source);
    quote!(for (#sender, mut #ports) in #parts.#pending.take(#label)? { #code })
}
