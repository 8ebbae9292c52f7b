//! `impl Partitionable`, for a model with a `partition` block.

use indexmap::IndexMap;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Ident, WherePredicate, parse_quote};

use super::scope::Scope;
use crate::coupled::syntax::Network;
use crate::shared::ports::Direction;
use crate::shared::tokens::{local, name, ours_at, receiver};

/// The outputs of the model that arrows lead to.
fn output_ports(network: &Network) -> IndexMap<String, &Ident> {
    let ends = network.arrows.iter().filter_map(|arrow| arrow.to.as_ref());
    ends.filter(|to| to.component().is_none()).map(|to| (name(&to.port), &to.port)).collect()
}

/// The field among the parts that has the log of outputs, if there is one.
pub(super) fn log_field(scope: &Scope) -> Option<TokenStream> {
    scope.network.partition.as_ref().map(|_| quote!(output_log))
}

/// A statement that follows each message to the model's output `port`.
pub(super) fn note_output(scope: &Scope, port: &Ident) -> Option<TokenStream> {
    let log = log_field(scope)?;
    let [parts, origin] = ["parts", "origin"].map(local);
    let number = output_ports(scope.network).get_index_of(&name(port));
    Some(quote!(#parts.#log.note(#number, #origin);))
}

pub(super) fn partitionable(scope: &Scope) -> Option<TokenStream> {
    let Scope { network, signature, rt, .. } = scope;
    let partition = network.partition.as_ref()?;
    let log = log_field(scope)?;
    let root = &rt.root;
    let [parts, y] = ["parts", "y"].map(local);

    let pieces = network.components.values().map(|component| {
        let field = &component.ident;
        let span = ours_at(component.ty.span());
        let kind = Ident::new(if component.is_distributed { "Members" } else { "Link" }, span);
        quote_spanned!(span=> #rt::Piece::#kind(&mut self.#field))
    });
    let written = partition.collections.iter().map(|(_, assignment)| assignment);
    let this = receiver(quote!(#(#written)*));
    let assignments = network.components.keys().map(|component| {
        let entry =
            partition.collections.iter().find(|(collection, _)| name(collection) == *component);
        rt.optional(entry.map(|(_, assignment)| match assignment {
            Some(assignment) => quote!(#assignment),
            None => quote!(#root::partition::Assignment::blocks()),
        }))
    });
    let ports = output_ports(network).into_values().map(
        |port| quote_spanned!(ours_at(port.span())=> &mut #y.#port as &mut dyn #rt::OutputPort),
    );

    let mut generics = signature.bounded_generics();
    if !generics.params.is_empty() {
        generics.make_where_clause().predicates.extend(bounds(scope));
    }
    let (parameters, _, bounds) = generics.split_for_impl();
    let ty = &signature.ty;
    let allowances = &signature.allowances;
    Some(quote! {
        #(#allowances)*
        impl #parameters #root::partition::Partitionable for #ty #bounds {
            fn __pieces(&mut self) -> #rt::Vec<#rt::Piece<'_, Self::Time>> {
                #rt::Into::into([#(#pieces),*])
            }

            fn __assignments(&#this) -> #rt::Vec<#rt::Option<#root::partition::Assignment<'_>>> {
                #rt::Into::into([#(#assignments),*])
            }

            fn __output_ports(#y: &mut Self::Outputs) -> #rt::Vec<&mut dyn #rt::OutputPort> {
                #rt::Into::into([#(#ports),*])
            }

            fn __output_log(#parts: &mut Self::Parts) -> &mut #rt::OutputLog {
                &mut #parts.#log
            }
        }
    })
}

/// What a generic model needs in order to be split. Without it, the model still runs whole.
fn bounds(scope: &Scope) -> Vec<WherePredicate> {
    let Scope { network, signature, rt, .. } = scope;
    let time = &signature.time;
    let (_, arguments, _) = signature.generics.split_for_impl();
    let [inputs, outputs] =
        [Direction::Input, Direction::Output].map(|way| signature.ports_type(way));
    let mut bounds: Vec<WherePredicate> = vec![
        parse_quote!(Self: #rt::Clone + #rt::Send + #rt::serde::Serialize),
        parse_quote!(#inputs: #rt::Send),
        parse_quote!(#outputs: #rt::Send),
        parse_quote!(__Parts #arguments: #rt::Send),
    ];
    bounds.extend(network.components.values().map(|component| -> WherePredicate {
        let ty = &component.ty;
        if component.is_distributed {
            parse_quote!(#ty: #rt::AnyMembers)
        } else {
            parse_quote!(#ty: #rt::AnyLink<#time>)
        }
    }));
    bounds.extend(signature.ports(Direction::Output).by_name.values().map(
        |port| -> WherePredicate {
            let message = &port.message;
            parse_quote!(#message: #rt::serde::Serialize + #rt::serde::de::DeserializeOwned)
        },
    ));
    bounds
}
