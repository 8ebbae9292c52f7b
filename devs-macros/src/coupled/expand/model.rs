//! Puts the generated items together.

use proc_macro2::TokenStream;
use quote::quote;
use syn::visit_mut::VisitMut;
use syn::{WherePredicate, parse_quote};

use super::scope::{Scope, part_field};
use super::{partition, route, select, structure, table, type_checks};
use crate::coupled::syntax::Network;
use crate::shared::generics::{self, ReplaceSelf};
use crate::shared::quantities;
use crate::shared::signature::Signature;
use crate::shared::tokens::{local, mention, name};
use crate::shared::type_checks::Checked;

pub(in crate::coupled) fn model(network: &Network, signature: &Signature) -> TokenStream {
    let rt = &signature.rt;
    let scope = Scope::new(network, signature);
    let mut checks = Vec::new();
    let mut types = Vec::new();
    for (position, component) in network.components.values().enumerate() {
        let Checked { check, value } = type_checks::component_type(position, component, signature);
        checks.push(check);
        types.push(value);
    }
    let Parts { item: parts_struct, members: parts } = parts(&scope, &types);
    let has_quantities = !signature.quantities.is_empty();
    let quantities = quantities::method(&signature.quantities, rt);
    let shape = network.shape.iter();
    let engine = quote! {
        type Engine = #rt::Coordinator;
        const __HAS_QUANTITIES: #rt::bool = #has_quantities;
        #quantities
        #(fn __shape(&self) -> #rt::Option<#rt::Shape> { #rt::Some(#shape) })*
    };
    let model = signature.model_impl(engine, table::kind(network, &types, rt));
    let conversions = select::conversions(network, signature);

    let coupled = signature.implement(quote!(#rt::Coupled));
    let is_wide = scope.is_wide();
    let visits = visits(&scope);
    let select = select::method(network, rt);
    let collect = route::collect(&scope);
    let distribute = route::distribute(&scope);
    let react = structure::react(&scope);
    let partitionable = partition::partitionable(&scope);
    quote! {
        #(#checks)*
        #parts_struct
        #model
        #conversions
        #partitionable

        // Without an allocator an error holds its path inline.
        #[allow(clippy::result_large_err)]
        #coupled {
            const WIDE: #rt::bool = #is_wide;

            #parts
            #visits
            #select
            #collect
            #distribute
            #react
        }
    }
}

/// The kernel's state for a coupled model: a part for each component, and the pending messages of
/// each `structure` statement.
struct Parts {
    /// The struct and its `Clone`.
    item: TokenStream,
    /// The members of `Coupled` that name and build it.
    members: TokenStream,
}

/// `types` has each field's type as a `Component`.
fn parts(scope: &Scope, types: &[TokenStream]) -> Parts {
    let Scope { network, signature, rt, .. } = scope;
    let mut generics = signature.bounded_generics();
    ReplaceSelf(&signature.ty).visit_generics_mut(&mut generics);
    let (parameters, arguments, bounds) = generics.split_for_impl();
    let marker = generics::marker(&generics, rt);

    let fields = network.components.values().map(|component| &component.ident);
    let parts: Vec<_> = (0..types.len()).map(part_field).collect();
    let part_types = network.components.values().zip(types).map(|(component, ty)| {
        component.own_part.as_ref().map_or_else(|| quote!(#ty::Part), |part| quote!(#part))
    });
    let (pending, pending_types): (Vec<_>, Vec<_>) = structure::pending_fields(scope).unzip();
    let log = Vec::from_iter(partition::log_field(scope));
    let depth = local("depth");
    let item = quote! {
        pub struct __Parts #parameters #bounds {
            #(#parts: #part_types,)*
            #(#pending: #pending_types,)*
            #(#log: #rt::OutputLog,)*
            marker: #marker,
        }

        #[automatically_derived]
        impl #parameters #rt::Clone for __Parts #arguments #bounds {
            fn clone(&self) -> Self {
                Self {
                    #(#parts: #rt::Clone::clone(&self.#parts),)*
                    #(#pending: #rt::Clone::clone(&self.#pending),)*
                    #(#log: #rt::Clone::clone(&self.#log),)*
                    marker: self.marker,
                }
            }
        }
    };
    let members = quote! {
        type Parts = __Parts #arguments;

        fn __parts(&self, #depth: #rt::usize) -> Self::Parts {
            __Parts {
                #(#parts: #rt::Part::new(&self.#fields, #depth),)*
                #(#pending: #rt::PendingMessages::NONE,)*
                #(#log: #rt::OutputLog::OFF,)*
                marker: #rt::PhantomData,
            }
        }
    };
    Parts { item, members }
}

/// The methods of `Coupled` that show each component and its part to a visitor.
fn visits(scope: &Scope) -> TokenStream {
    let Scope { network, rt, .. } = scope;
    let fields: Vec<_> = network.components.values().map(|component| &component.ident).collect();
    let names: Vec<_> = network.components.keys().collect();
    let parts: Vec<_> = (0..fields.len()).map(part_field).collect();
    let positions = 0..fields.len();
    let mut ranks = vec![0; fields.len()];
    for (rank, position) in network.priority().into_iter().enumerate() {
        ranks[position] = rank;
    }
    let [all, visitor] = ["parts", "visitor"].map(local);
    let inline = scope.inline_unless_wide();
    quote! {
        #inline
        fn __inspect<__V: #rt::Inspect<Self::Time>>(
            &self,
            #all: &Self::Parts,
            #visitor: &mut __V,
        ) -> #rt::Result<()> {
            #(#visitor.visit(
                #rt::Place { name: #names, position: #positions, rank: #ranks },
                &self.#fields,
                &#all.#parts,
            )?;)*
            #rt::Ok(())
        }

        #inline
        fn __update<__V: #rt::Update<Self::Time>>(
            &mut self,
            #all: &mut Self::Parts,
            #visitor: &mut __V,
        ) -> #rt::Result<()> {
            #(#visitor.visit(#names, &mut self.#fields, &mut #all.#parts)?;)*
            #rt::Ok(())
        }
    }
}

/// What `#[threads]` needs of members whose type is generic. A model cannot ask it of itself.
pub(in crate::coupled) fn thread_bounds(
    network: &Network,
    signature: &Signature,
) -> Vec<WherePredicate> {
    let rt = &signature.rt;
    let root = &signature.rt.root;
    let model = name(&signature.ident);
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
