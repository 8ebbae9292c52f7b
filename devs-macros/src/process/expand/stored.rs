//! Types of ours that are `Clone`, `Explorable` and serde if the modeller's types in them are.

use proc_macro2::TokenStream;
use quote::quote;
use syn::visit_mut::VisitMut;
use syn::{Generics, Ident, parse_quote};

use crate::shared::generics::{self, ReplaceSelf};
use crate::shared::signature::Signature;

/// `item`, which is generic over the types of its fields, with its derives.
pub(super) fn derived(item: &TokenStream, signature: &Signature) -> TokenStream {
    let rt = &signature.rt;
    let root = &rt.root;
    let item = quote!(#[derive(#rt::Clone, #rt::Explorable)] #[explore(crate = #root)] #[allow(non_camel_case_types, non_snake_case, clippy::all)] #item);
    quote! {
        #rt::with_serde! {
            { #[derive(__serde::Serialize, __serde::Deserialize)] #[serde(crate = "__serde")] #item }
            { #item }
        }
    }
}

/// The name by which [`derived`] reaches serde.
pub(super) fn import(signature: &Signature) -> TokenStream {
    let rt = &signature.rt;
    quote!(#rt::with_serde! { { use #rt::serde as __serde; } {} })
}

/// A public struct around `inner`, which may be made of the modeller's private types.
pub(super) fn wrapper(ident: &Ident, inner: &TokenStream, signature: &Signature) -> TokenStream {
    let rt = &signature.rt;
    let mut generics = signature.generics_of_ports();
    ReplaceSelf(&signature.ty).visit_generics_mut(&mut generics);
    let (parameters, arguments, bounds) = generics.split_for_impl();
    let marker = generics::marker(&generics, rt);

    // With `for`, a bound that does not hold takes the `impl` away, and is no error.
    let requiring = |bound: TokenStream| -> Generics {
        let mut generics = generics.clone();
        generics.make_where_clause().predicates.push(parse_quote!(for<'__any> #inner: #bound));
        generics
    };
    let if_clone = requiring(quote!(#rt::Clone)).where_clause;
    let if_explorable = requiring(quote!(#rt::Explorable)).where_clause;
    let if_serialize = requiring(quote!(__serde::Serialize)).where_clause;
    let mut reading = requiring(quote!(__serde::Deserialize<'__de>));
    reading.params.insert(0, parse_quote!('__de));
    let (reading_parameters, _, if_deserialize) = reading.split_for_impl();
    quote! {
        #[allow(missing_debug_implementations, unnameable_types, private_bounds, clippy::all)]
        #[doc(hidden)]
        pub struct #ident #parameters (#inner, #marker) #bounds;

        #[allow(private_bounds, dead_code, clippy::all)]
        impl #parameters #ident #arguments #bounds {
            #[inline]
            fn new(inner: #inner) -> Self {
                Self(inner, #rt::PhantomData)
            }
        }

        #[automatically_derived]
        impl #parameters #rt::Clone for #ident #arguments #if_clone {
            fn clone(&self) -> Self {
                Self(#rt::Clone::clone(&self.0), #rt::PhantomData)
            }
        }

        #[automatically_derived]
        impl #parameters #rt::Explorable for #ident #arguments #if_explorable {
            fn describe(&self, __state: &mut #rt::StateVector) {
                #rt::Explorable::describe(&self.0, __state);
            }
        }

        #rt::with_serde! {
            {
                #[automatically_derived]
                impl #parameters __serde::Serialize for #ident #arguments #if_serialize {
                    fn serialize<__S: __serde::Serializer>(&self, __to: __S) -> #rt::process::Result<__S::Ok, __S::Error> {
                        __serde::Serialize::serialize(&self.0, __to)
                    }
                }

                #[automatically_derived]
                impl #reading_parameters __serde::Deserialize<'__de> for #ident #arguments #if_deserialize {
                    fn deserialize<__D: __serde::Deserializer<'__de>>(__from: __D) -> #rt::process::Result<Self, __D::Error> {
                        <#inner as __serde::Deserialize>::deserialize(__from).map(Self::new)
                    }
                }
            }
            {}
        }
    }
}

/// A struct of [`wrapper`] as a type, inside an `impl` for the model.
pub(super) fn wrapper_type(ident: &Ident, signature: &Signature) -> TokenStream {
    let (_, arguments, _) = signature.generics.split_for_impl();
    quote!(#ident #arguments)
}
