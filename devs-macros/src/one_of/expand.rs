//! An engine that passes each call on to the engine of the variant that is present.

use proc_macro2::TokenStream;
use quote::quote;
use syn::visit_mut::VisitMut;

use super::syntax::Variant;
use crate::shared::generics::{self, ReplaceSelf, uses_any};
use crate::shared::ports::Direction;
use crate::shared::runtime::force_inline;
use crate::shared::signature::Signature;
use crate::shared::tokens::{name, text};
use crate::shared::type_checks::{self, Requirement};

/// The item that checks a variant's model, if one can, and that model's type.
fn checked_type(
    (position, Variant { model, .. }): (usize, &Variant),
    signature: &Signature,
) -> (TokenStream, TokenStream) {
    let Signature { rt, generics, interface, .. } = signature;
    if uses_any(quote!(#model #interface), generics) {
        return (TokenStream::new(), quote!(#model));
    }
    let otherwise = format!(
        "`{}` does not have the interface `{1}`; on the model, write `#[implements({1})]` in \
         place of `inputs`, `outputs` and `time`",
        text(model),
        text(interface)
    );
    let holds = quote!(#rt::Probe::<#model, __IfInterface<#interface>>::IMPLEMENTS);
    let alias = type_checks::model_alias(position);
    let bounds = type_checks::bounds_hold(model, rt);
    let requirements = bounds.into_iter().chain([Requirement { holds, otherwise }]);
    (type_checks::alias(&alias, requirements, model, rt), quote!(#alias<#model>))
}

pub(super) fn model(variants: &[Variant], signature: &Signature) -> TokenStream {
    let Signature { rt, ty, time, .. } = signature;
    let root = &rt.root;
    let inline = force_inline();
    let mut generics = signature.bounded_generics();
    ReplaceSelf(ty).visit_generics_mut(&mut generics);
    let (parameters, arguments, bounds) = generics.split_for_impl();
    let marker = generics::marker(&generics, rt);
    let [inputs, outputs] =
        [Direction::Input, Direction::Output].map(|way| signature.ports_type(way));

    let idents: Vec<_> = variants.iter().map(|variant| &variant.ident).collect();
    let (checks, types): (Vec<_>, Vec<_>) =
        variants.iter().enumerate().map(|variant| checked_type(variant, signature)).unzip();
    let engines: Vec<_> = types
        .iter()
        .map(|ty| quote!(<<#ty as #rt::HasEngine>::Engine as #rt::Engine<#ty>>))
        .collect();
    let dispatch = |method: TokenStream, arguments: TokenStream| {
        quote!(match (__model, __node) {
            #(
                (Self::#idents(__model), __Node::#idents(__node)) =>
                    #engines::#method(__model, __node, #arguments),
            )*
            _ => #rt::Err(#rt::variant_changed()),
        })
    };
    let start = dispatch(quote!(start), quote!(__initialization));
    let collect = dispatch(quote!(collect::<__K, __INLINE>), quote!(__y, __now, __cx));
    let transition = dispatch(quote!(transition::<__K, __INLINE>), quote!(__x, __activation, __cx));
    let discard = dispatch(quote!(discard_warm_up), quote!(__now));
    let visit_states = dispatch(quote!(visit_states), quote!(__next, __visitor));

    let names = idents.iter().map(|ident| name(ident));
    let rows = quote!(const {
        &[#(#rt::rows::component(#names, false, false, <#types as #root::Model>::info)),*]
    });
    let model = signature.model_impl(
        quote!(
            type Engine = Self;
        ),
        quote!(#rt::rows::one_of(#rows)),
    );
    let engine = signature.implement(quote!(#rt::Engine<Self>));
    quote! {
        #(#checks)*

        #[allow(private_interfaces, clippy::large_enum_variant)]
        pub enum __Node #parameters #bounds {
            #(#idents(#rt::NodeOf<#types>),)*
            __TooDeep(#marker),
        }

        #[automatically_derived]
        impl #parameters #rt::Clone for __Node #arguments #bounds {
            fn clone(&self) -> Self {
                match self {
                    #(Self::#idents(__node) => Self::#idents(#rt::Clone::clone(__node)),)*
                    Self::__TooDeep(__marker) => Self::__TooDeep(*__marker),
                }
            }
        }

        #model

        #engine {
            type Node = __Node #arguments;

            fn present(__model: &Self) -> #rt::Option<&'static #root::info::ModelInfo> {
                match __model { #(Self::#idents(__model) => #engines::present(__model),)* }
            }

            fn node(__model: &Self, __depth: #rt::usize) -> __Node #arguments {
                match __model {
                    _ if __depth > #rt::MAX_DEPTH => __Node::__TooDeep(#rt::PhantomData),
                    #(Self::#idents(__model) => __Node::#idents(#engines::node(__model, __depth)),)*
                }
            }

            fn start(
                __model: &mut Self,
                __node: &mut __Node #arguments,
                __initialization: &mut #rt::Initialization<#time>,
            ) -> #rt::Result<#time> {
                #start
            }

            #inline
            fn collect<__K: #rt::Context, const __INLINE: #rt::bool>(
                __model: &Self,
                __node: &mut __Node #arguments,
                __y: &mut #outputs,
                __now: #time,
                __cx: &mut __K,
            ) -> #rt::Result<()> {
                #collect
            }

            #inline
            fn transition<__K: #rt::Context, const __INLINE: #rt::bool>(
                __model: &mut Self,
                __node: &mut __Node #arguments,
                __x: &mut #inputs,
                __activation: #rt::Activation<#time>,
                __cx: &mut __K,
            ) -> #rt::Result<#time> {
                #transition
            }

            fn discard_warm_up(
                __model: &mut Self,
                __node: &mut __Node #arguments,
                __now: #time,
            ) -> #rt::Result<()> {
                #discard
            }

            fn visit_states<__S: #rt::StateVisitor<#time> + ?#rt::Sized>(
                __model: &Self,
                __node: &__Node #arguments,
                __next: #time,
                __visitor: &mut __S,
            ) -> #rt::Result<()> {
                #visit_states
            }
        }
    }
}
