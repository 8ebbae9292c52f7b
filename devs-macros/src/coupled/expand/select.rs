//! `select`: the choice among imminent components in Classic DEVS.

use heck::ToUpperCamelCase;
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Ident, ItemStruct};

use crate::coupled::syntax::{Network, Select};
use crate::shared::runtime::Runtime;
use crate::shared::signature::Signature;
use crate::shared::tokens::{local, name, receiver};

/// The method of `Coupled` that chooses.
pub(super) fn method(network: &Network, rt: &Runtime) -> TokenStream {
    let [parts, now] = ["parts", "now"].map(local);
    let Some(Select::Function(function)) = &network.select else {
        return quote! {
            #[inline]
            fn __select(&self, #parts: &Self::Parts, #now: Self::Time) -> #rt::Result<#rt::Choice> {
                #rt::by_priority(self, #parts, #now)
            }
        };
    };
    let this = receiver(function);
    let rt_at_function = rt.at(function.span());
    quote! {
        fn __select(&#this, #parts: &Self::Parts, #now: Self::Time) -> #rt::Result<#rt::Choice> {
            #rt_at_function::by_function(#this, #parts, #now, #function)
        }
    }
}

fn enum_name(model: &Ident) -> Ident {
    format_ident!("{}Component", model.unraw(), span = Span::call_site())
}

/// The variant for each component. Names that camel case would merge or spoil stay as they are.
fn variants(network: &Network) -> Vec<Ident> {
    let camel: Vec<_> = network.components.keys().map(|name| name.to_upper_camel_case()).collect();
    let each = camel.iter().zip(network.components.values()).map(|(name, component)| {
        let is_unique = camel.iter().filter(|other| *other == name).count() == 1;
        let variant = syn::parse_str::<Ident>(name).ok().filter(|_| is_unique);
        variant.unwrap_or_else(|| component.ident.clone())
    });
    each.collect()
}

/// The enum whose values a `select` function chooses among.
pub(in crate::coupled) fn component_enum(
    network: &Network,
    item: &ItemStruct,
    rt: &Runtime,
) -> Option<TokenStream> {
    let Some(Select::Function(_)) = network.select else { return None };
    let vis = &item.vis;
    let ident = enum_name(&item.ident);
    let summary =
        format!("A component of `{}`, as its `select` function sees it.", name(&item.ident));
    let variants = variants(network).into_iter().zip(&network.components).map(
        |(variant, (name, component))| {
            let (doc, index) = match component.is_collection {
                true => {
                    let index = component.index_type(rt);
                    (format!("A member of `{name}`."), quote!((#index)))
                }
                false => (format!("The component `{name}`."), quote!()),
            };
            quote!(#[doc = #doc] #variant #index)
        },
    );
    Some(quote! {
        #[doc = #summary]
        #[derive(
            ::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug, ::core::hash::Hash,
            ::core::cmp::PartialEq, ::core::cmp::Eq, ::core::cmp::PartialOrd, ::core::cmp::Ord,
        )]
        #vis enum #ident { #(#variants,)* }
    })
}

/// The impl that converts between the kernel's choices and the values of the component enum.
pub(super) fn conversions(network: &Network, signature: &Signature) -> Option<TokenStream> {
    let Some(Select::Function(_)) = network.select else { return None };
    let rt = &signature.rt;
    let ident = enum_name(&signature.ident);
    let [member, chosen] = ["member", "chosen"].map(local);
    let mut to_value = Vec::new();
    let mut to_choice = Vec::new();
    for (position, variant) in variants(network).into_iter().enumerate() {
        let component = &network.components[position];
        let choice = |member| quote!(#rt::Choice { position: #position, member: #member });
        if !component.is_collection {
            let only = choice(quote!(0));
            to_value.push(quote!(#only => #ident::#variant));
            to_choice.push(quote!(#ident::#variant => #only));
            continue;
        }
        let field = &component.ident;
        let mut index = quote!(#member);
        let mut place = quote!(#member);
        if component.is_pool {
            index = quote!(#rt::key_at(&self.#field, #member));
            place = quote!(#rt::picked_place(&self.#field, #member));
        }
        let any = choice(quote!(#member));
        let picked = choice(place);
        to_value.push(quote!(#any => #ident::#variant(#index)));
        to_choice.push(quote!(#ident::#variant(#member) => #picked));
    }
    let selects = signature.implement(quote!(#rt::Selects));
    Some(quote! {
        #selects {
            type Component = #ident;

            fn __component(&self, #chosen: #rt::Choice) -> #ident {
                match #chosen { #(#to_value,)* _ => #rt::unreachable() }
            }

            fn __choice(&self, #chosen: #ident) -> #rt::Choice {
                match #chosen { #(#to_choice,)* }
            }
        }
    })
}
