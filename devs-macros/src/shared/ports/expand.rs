//! The struct that holds the ports of one direction.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::{Generics, Ident};

use super::syntax::{Direction, Port, Ports};
use crate::shared::generics;
use crate::shared::runtime::Runtime;
use crate::shared::tokens::{name, text};

impl Ports {
    fn generics(&self, model: &Generics) -> Generics {
        let types = self.iter().map(|Port { message, reserve, .. }| quote!(#message, #reserve,));
        generics::used_by(&types.collect(), model)
    }

    fn struct_name(&self, model: &Ident) -> Ident {
        format_ident!("{}{}", model.unraw(), self.direction.plural(), span = Span::call_site())
    }

    /// The struct as a type, inside an `impl` for the model.
    pub(crate) fn ty(&self, model: &Ident, generics: &Generics) -> TokenStream {
        let name = self.struct_name(model);
        let generics = self.generics(generics);
        let (_, arguments, _) = generics.split_for_impl();
        quote!(#name #arguments)
    }

    /// The bounds that make a generic message type a message.
    pub(crate) fn bounds(&self, generics: &Generics, rt: &Runtime) -> Vec<syn::WherePredicate> {
        let root = &rt.root;
        let messages = self.iter().map(|port| &port.message);
        let generic = messages.filter(|message| generics::uses_any(message, generics));
        generic.map(|message| syn::parse_quote!(#message: #root::Message)).collect()
    }

    /// The struct and its impls.
    pub(crate) fn expand(&self, model: &Ident, generics: &Generics, rt: &Runtime) -> TokenStream {
        let root = &rt.root;
        let ident = self.struct_name(model);
        let generics = self.generics(generics);
        let (parameters, arguments, unbounded) = generics.split_for_impl();
        let mut bounded = generics.clone();
        bounded.make_where_clause().predicates.extend(self.bounds(&generics, rt));
        let bounded = bounded.where_clause;

        let fields = self.iter().map(|port| port.field(self.direction, rt));
        let names: Vec<_> = self.iter().map(|port| &port.ident).collect();
        let indices = 0..names.len();
        let handlings: Vec<_> =
            (0..names.len()).map(|index| format_ident!("__PORT_{index}")).collect();
        let constants = self.iter().zip(&handlings).map(|(port, name)| port.handling(name, rt));
        let rows = self.iter().map(|port| port.row(rt));
        let marker = (!generics.params.is_empty()).then(|| generics::marker(&generics, rt));
        let marked = marker.as_ref().map(|_| quote!(__marker: #rt::PhantomData,));
        let marker = marker.map(|marker| quote!(__marker: #marker,));
        let summary = format!("The {} ports of `{}`.", self.direction.noun(), name(model));
        let debug_name = ident.to_string();
        let private_payloads =
            (!names.is_empty()).then(|| quote!(#[allow(private_interfaces, private_bounds)]));

        quote! {
            #[doc = #summary]
            #private_payloads
            #[non_exhaustive]
            pub struct #ident #generics #unbounded {
                #(#fields,)*
                #marker
            }

            impl #parameters #ident #arguments #bounded {
                #(#constants)*
            }

            #private_payloads
            impl #parameters #ident #arguments #unbounded {
                /// Ports without messages.
                #[inline]
                #[must_use]
                pub const fn new() -> Self {
                    Self {
                        #(#names: #root::Port::new(),)*
                        #marked
                    }
                }
            }

            #[automatically_derived]
            impl #parameters #rt::Default for #ident #arguments #unbounded {
                #[inline]
                fn default() -> Self {
                    Self::new()
                }
            }

            #[automatically_derived]
            impl #parameters #rt::Clone for #ident #arguments #bounded {
                fn clone(&self) -> Self {
                    Self {
                        #(#names: (Self::#handlings.clone)(&self.#names),)*
                        #marked
                    }
                }
            }

            #[automatically_derived]
            impl #parameters #rt::fmt::Debug for #ident #arguments #bounded {
                fn fmt(&self, __formatter: &mut #rt::fmt::Formatter<'_>) -> #rt::fmt::Result {
                    #rt::debug_ports(#debug_name, self, __formatter)
                }
            }

            #[automatically_derived]
            impl #parameters #root::Ports for #ident #arguments #bounded {
                #[inline]
                fn is_empty(&self) -> #rt::bool {
                    true #(&& self.#names.is_empty())*
                }

                #[inline]
                fn clear(&mut self) {
                    #(self.#names.clear();)*
                }
            }

            #[automatically_derived]
            impl #parameters #rt::PortSet for #ident #arguments #bounded {
                const TABLE: &'static [#root::info::PortInfo] = &[#(#rows),*];

                #[inline]
                fn has_spilled(&self) -> #rt::bool {
                    false #(|| #rt::has_spilled(&self.#names))*
                }

                #[inline]
                fn swap_spill(&mut self, __other: &mut Self) {
                    #(#rt::swap_spill(&mut self.#names, &mut __other.#names);)*
                }

                #[inline]
                fn shuffle(&mut self, __pick: &mut dyn #rt::FnMut(#rt::usize) -> #rt::usize) {
                    #(#rt::shuffle(&mut self.#names, __pick);)*
                }

                #[inline]
                fn port(&self, __index: #rt::usize) -> #rt::Option<&dyn #rt::AnyPort> {
                    match __index {
                        #(#indices => #rt::Some((Self::#handlings.erase)(&self.#names)),)*
                        _ => #rt::None,
                    }
                }
            }
        }
    }
}

impl Port {
    fn reserve(&self) -> TokenStream {
        self.reserve.as_ref().map_or(quote!(1), ToTokens::to_token_stream)
    }

    fn field(&self, direction: Direction, rt: &Runtime) -> TokenStream {
        let Self { attributes, ident, message, .. } = self;
        let root = &rt.root;
        let reserve = self.reserve();
        let documented = attributes.iter().any(|attribute| attribute.path().is_ident("doc"));
        let summary = format!("The {} port `{}`.", direction.noun(), name(ident));
        let doc = (!documented).then(|| quote!(#[doc = #summary]));
        quote!(#doc #(#attributes)* pub #ident: #root::Port<#message, { #reserve }>)
    }

    /// A constant that is the one place where a missing `Clone` or `Debug` shows.
    fn handling(&self, constant: &Ident, rt: &Runtime) -> TokenStream {
        let message = &self.message;
        let reserve = self.reserve();
        quote! {
            const #constant: #rt::Handling<#message, { #reserve }> = #rt::handling::<#message, _>();
        }
    }

    fn row(&self, rt: &Runtime) -> TokenStream {
        let name = name(&self.ident);
        let message = text(&self.message);
        let reserve = self.reserve();
        quote!(#rt::rows::port(#name, #message, #reserve))
    }
}
