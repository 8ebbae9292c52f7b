//! The coordinator's view of a coupled model. The arrows have a file of their own.

use heck::ToUpperCamelCase;
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit_mut::VisitMut;
use syn::{Ident, ItemStruct, WherePredicate, parse_quote};

use super::parse::{Component, Network, Select};
use super::route::Router;
use super::{structure, table, verdicts};
use crate::generics::{self, ReplaceSelf};
use crate::runtime::{Runtime, force_inline};
use crate::signature::Signature;
use crate::tokens::{local, mention, name, receiver};

/// With more components than this, each gets functions of its own. The optimizer's time grows
/// faster than the size of a function.
const MOST_INLINED: usize = 12;

/// The field of the generated struct that holds the part at `position`.
pub(super) fn part_field(position: usize) -> Ident {
    format_ident!("part_{position}")
}

/// The item that checks a field's type, if one can, and that type as a `Component`.
fn checked_type(
    (position, component): (usize, &Component),
    signature: &Signature,
) -> (Option<TokenStream>, TokenStream) {
    let (ty, rt, alias) = (&component.ty, &signature.rt, verdicts::if_model(position));
    let which = Ident::new(
        if component.is_threaded { "ThreadedComponent" } else { "Component" },
        ty.span(),
    );
    match (verdicts::of_field(&alias, component, signature), rt.at(ty.span())) {
        (Some(item), _) => (Some(item), quote!(<#alias<#ty> as #rt::#which>)),
        (None, rt) => (None, quote_spanned!(ty.span()=> <#ty as #rt::#which>)),
    }
}

/// The type of a component's members, by way of that item.
pub(super) fn checked_member(
    position: usize,
    component: &Component,
    signature: &Signature,
) -> TokenStream {
    let ty = checked_type((position, component), signature).1;
    quote!(#ty::Member)
}

pub(super) fn model(network: &Network, signature: &Signature) -> TokenStream {
    let rt = &signature.rt;
    let is_wide = network.components.len() > MOST_INLINED;
    let mut generics = signature.bounded_generics();
    ReplaceSelf(&signature.ty).visit_generics_mut(&mut generics);
    let (parameters, arguments, bounds) = generics.split_for_impl();
    let marker = generics::marker(&generics, rt);

    let components = || network.components.values();
    let fields: Vec<_> = components().map(|component| &component.ident).collect();
    let names: Vec<_> = network.components.keys().collect();
    let parts: Vec<_> = (0..fields.len()).map(part_field).collect();
    let (verdicts, types): (Vec<_>, Vec<_>) =
        components().enumerate().map(|component| checked_type(component, signature)).unzip();
    let mut ranks = vec![0; fields.len()];
    network.priority().into_iter().enumerate().for_each(|(rank, position)| ranks[position] = rank);
    let positions = 0..fields.len();

    let (all, depth, visitor) = (local("parts"), local("depth"), local("visitor"));
    let inline = if is_wide { quote!() } else { force_inline() };
    let router = Router::new(network, signature, is_wide);
    let (collect, distribute, react) = (router.collect(), router.distribute(), router.react());
    let (notes, notes_types): (Vec<_>, Vec<_>) = network
        .statements()
        .map(|(notes, statement, _)| {
            (notes, structure::notes_type(&statement.from, network, signature))
        })
        .unzip();
    let (select, selects) = select_function(network, signature)
        .unwrap_or_else(|| (select_by_priority(rt), TokenStream::new()));
    let coupled = signature.implement(quote!(#rt::Coupled));
    let model = signature
        .model_impl(quote!(type Engine = #rt::Coordinator;), table::kind(network, &types, rt));

    quote! {
            #(#verdicts)*

            pub struct __Parts #parameters #bounds {
                #(#parts: #types::Part,)*
            #(#notes: #notes_types,)*
                marker: #marker,
            }

            #[automatically_derived]
            impl #parameters #rt::Clone for __Parts #arguments #bounds {
                fn clone(&self) -> Self {
                    Self {
                    #(#parts: #rt::Clone::clone(&self.#parts),)*
                    #(#notes: #rt::Clone::clone(&self.#notes),)*
                    marker: self.marker,
                }
                }
            }

            #model
            #selects

            // Without an allocator an error holds its path inline.
        #[allow(clippy::result_large_err)]
        #coupled {
            type Parts = __Parts #arguments;

                const WIDE: #rt::bool = #is_wide;

                fn __parts(&self, #depth: #rt::usize) -> Self::Parts {
                    __Parts {
                    #(#parts: #rt::Part::new(&self.#fields, #depth),)*
                    #(#notes: #rt::PendingMessages::NONE,)*
                    marker: #rt::PhantomData,
                }
                }

                #inline
                fn __inspect<__V: #rt::Inspect<Self::Time>>(&self, #all: &Self::Parts, #visitor: &mut __V) -> #rt::Result<()> {
                    #(#visitor.visit(#rt::Place { name: #names, position: #positions, rank: #ranks }, &self.#fields, &#all.#parts)?;)*
                    #rt::Ok(())
                }

                #inline
                fn __update<__V: #rt::Update<Self::Time>>(&mut self, #all: &mut Self::Parts, #visitor: &mut __V) -> #rt::Result<()> {
                    #(#visitor.visit(#names, &mut self.#fields, &mut #all.#parts)?;)*
                    #rt::Ok(())
                }

                #select
                #inline #collect
                #inline #distribute
            #react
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
pub(super) fn component_enum(
    network: &Network,
    item: &ItemStruct,
    rt: &Runtime,
) -> Option<TokenStream> {
    let Some(Select::Function(_)) = network.select else { return None };
    let (vis, ident) = (&item.vis, enum_name(&item.ident));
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

fn select_by_priority(rt: &Runtime) -> TokenStream {
    let [parts, now] = ["parts", "now"].map(local);
    quote! {
        #[inline]
        fn __select(&self, #parts: &Self::Parts, #now: Self::Time) -> #rt::Result<#rt::Choice> {
            #rt::by_priority(self, #parts, #now)
        }
    }
}

/// The method that calls a `select` function, and the impl that names its choices.
fn select_function(network: &Network, signature: &Signature) -> Option<(TokenStream, TokenStream)> {
    let Some(Select::Function(function)) = &network.select else { return None };
    let (rt, ident, this) = (&signature.rt, enum_name(&signature.ident), receiver(function));
    let (parts, now, member, chosen) =
        (local("parts"), local("now"), local("member"), local("chosen"));
    let by_function = rt.at(function.span());
    let method = quote! {
        fn __select(&#this, #parts: &Self::Parts, #now: Self::Time) -> #rt::Result<#rt::Choice> {
            #by_function::by_function(#this, #parts, #now, #function)
        }
    };
    let each = variants(network).into_iter().zip(network.components.values()).enumerate();
    let (values, choices): (Vec<_>, Vec<_>) = each
        .map(|(position, (variant, Component { ident: field, is_collection, is_pool, .. }))| {
            let choice = |member| quote!(#rt::Choice { position: #position, member: #member });
            let (index, place) = match is_pool {
                true => (
                    quote!(#rt::key_at(&self.#field, #member)),
                    quote!(#rt::picked_place(&self.#field, #member)),
                ),
                false => (quote!(#member), quote!(#member)),
            };
            let (any, only) = (choice(quote!(#member)), choice(quote!(0)));
            match is_collection {
                true => {
                    let picked = choice(place);
                    (
                        quote!(#any => #ident::#variant(#index)),
                        quote!(#ident::#variant(#member) => #picked),
                    )
                }
                false => (quote!(#only => #ident::#variant), quote!(#ident::#variant => #only)),
            }
        })
        .unzip();
    let selects = signature.implement(quote!(#rt::Selects));
    let selects = quote! {
        #selects {
            type Component = #ident;

            fn __component(&self, #chosen: #rt::Choice) -> #ident {
                match #chosen { #(#values,)* _ => #rt::unreachable() }
            }

            fn __choice(&self, #chosen: #ident) -> #rt::Choice {
                match #chosen { #(#choices,)* }
            }
        }
    };
    Some((method, selects))
}

/// What `#[threads]` needs of members whose type is generic. A model cannot ask it of itself.
pub(super) fn thread_bounds(network: &Network, signature: &Signature) -> Vec<WherePredicate> {
    let (rt, root, model) = (&signature.rt, &signature.rt.root, name(&signature.ident));
    let members = network
        .components
        .values()
        .filter(|component| component.is_threaded)
        .map(|component| &component.member);
    let open = members.filter(|member| {
        generics::uses_any(member, &signature.generics) && mention(member, &model).is_none()
    });
    open.flat_map(|member| {
        [
            parse_quote!(#member: #rt::Send + #rt::Sync),
            parse_quote!(<#member as #root::Model>::Inputs: #rt::Send),
            parse_quote!(<#member as #root::Model>::Outputs: #rt::Send),
            parse_quote!(#rt::NodeOf<#member>: #rt::Send),
        ]
    })
    .collect()
}
