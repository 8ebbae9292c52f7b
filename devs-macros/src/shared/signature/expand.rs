//! The items that every model gets, and pieces for the macros to build theirs from.

use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Generics, parse_quote};

use super::syntax::Signature;
use crate::shared::generics::uses_any;
use crate::shared::ports::Direction;
use crate::shared::quantities;
use crate::shared::tokens::{name, text};
use crate::shared::type_checks::{self, Requirement};

impl Signature {
    /// `items` in a scope of their own, with whatever the model's interface needs.
    pub(crate) fn scoped(&self, items: TokenStream) -> TokenStream {
        let rt = &self.rt;
        let root = &self.rt.root;
        let shared = self.interface.as_ref().map(|interface| {
            if !self.has_fixed_interface() {
                let implements = self.implement(quote!(#root::Implements<#interface>));
                return quote!(#implements {});
            }
            let otherwise = format!(
                "`{}` is not an interface; declare one as `#[interface] #[inputs(...)] \
                 #[outputs(...)] struct Name;`",
                text(interface)
            );
            let requirement =
                Requirement { holds: quote!(#rt::Probe::<#interface>::IS_INTERFACE), otherwise };
            let alias = type_checks::alias(quote!(__IfInterface), [requirement], interface, rt);
            let implements = self.implement(quote!(#root::Implements<__IfInterface<#interface>>));
            quote!(#alias #implements {})
        });
        let debug = self.doubts_debug.then(|| {
            let ident = &self.ident;
            let ty = &self.ty;
            let otherwise = format!(
                "a trace prints a model's state, so `{ident}` must be `Debug`; add \
                 `#[derive(Debug)]`"
            );
            let requirement = Requirement { holds: quote!(#rt::Probe::<#ty>::IS_DEBUG), otherwise };
            type_checks::alias(quote!(__IfDebug), [requirement], ident, rt)
        });
        quote!(const _: () = { #debug #shared #items };)
    }

    /// The generics, with what the ports and the time base need of them.
    pub(crate) fn generics_of_ports(&self) -> Generics {
        let mut generics = self.generics.clone();
        let rt = &self.rt;
        let time = &self.time;
        let root = &self.rt.root;
        let predicates = &mut generics.make_where_clause().predicates;
        if self.interface.is_none() && uses_any(time, &self.generics) {
            predicates.push(parse_quote!(#time: #root::Time));
        }
        predicates.extend(self.inputs.bounds(&self.generics, rt));
        predicates.extend(self.outputs.bounds(&self.generics, rt));
        generics
    }

    /// The generics, with what every model needs of them.
    pub(crate) fn bounded_generics(&self) -> Generics {
        let mut generics = self.generics_of_ports();
        let rt = &self.rt;
        let ty = &self.ty;
        if !generics.params.is_empty() {
            generics.make_where_clause().predicates.push(parse_quote!(#ty: #rt::fmt::Debug));
        }
        if self.doubts_debug {
            // If the check fails, the compiler takes this bound for proof that the model is `Debug`.
            generics
                .make_where_clause()
                .predicates
                .push(parse_quote!(__IfDebug<#ty>: #rt::fmt::Debug));
        }
        generics.make_where_clause().predicates.extend(self.required.iter().cloned());
        generics
    }

    /// `impl Trait for Model`, up to the opening brace.
    pub(crate) fn implement(&self, which: TokenStream) -> TokenStream {
        let generics = self.bounded_generics();
        let ty = &self.ty;
        let allowances = &self.allowances;
        let (parameters, _, bounds) = generics.split_for_impl();
        quote!(#(#allowances)* impl #parameters #which for #ty #bounds)
    }

    /// The struct of the ports in `direction`, as a type.
    pub(crate) fn ports_type(&self, direction: Direction) -> TokenStream {
        let plural = direction.plural();
        let shared = self.as_interface().map(|interface| quote!(#interface::#plural));
        shared.unwrap_or_else(|| self.ports(direction).ty(&self.ident, &self.generics))
    }

    /// The types of `Atomic`'s methods. They avoid `Self::`, which would repeat the error of a model
    /// that is not `Debug`.
    pub(crate) fn clock_and_deadline(&self) -> [TokenStream; 2] {
        let root = &self.rt.root;
        let time = &self.time;
        [quote!(#root::Clock<#time>), quote!(#root::Deadline<#time>)]
    }

    pub(crate) fn port_structs(&self) -> TokenStream {
        let Self { rt, ident, generics, inputs, outputs, .. } = self;
        let own = [inputs, outputs].into_iter().filter(|_| self.interface.is_none());
        own.map(|ports| ports.expand(ident, generics, rt)).collect()
    }

    /// `Model` and its hidden supertrait `HasEngine`, whose body is `engine`. `kind` is the table's.
    pub(crate) fn model_impl(&self, engine: TokenStream, kind: TokenStream) -> TokenStream {
        let Self { rt, ident, time, .. } = self;
        let root = &rt.root;
        let [inputs, outputs] =
            [Direction::Input, Direction::Output].map(|way| self.ports_type(way));
        let name = name(ident);
        let root_name = name.to_snake_case();
        let impl_engine = self.implement(quote!(#rt::HasEngine));
        let impl_model = self.implement(quote!(#root::Model));
        let time = quote_spanned!(time.span()=> type Time = #time;);
        quote! {
            #impl_engine {
                #engine

                #[inline]
                fn __read_back() -> #rt::Option<#rt::ReadBack<Self>> {
                    use #rt::NoReadBack as _;
                    #rt::Probe::<Self>::READ_BACK
                }
            }

            #impl_model {
                #time
                type Inputs = #inputs;
                type Outputs = #outputs;

                fn info() -> &'static #root::info::ModelInfo {
                    const { &#rt::rows::model::<Self>(#name, #root_name, #kind) }
                }
            }
        }
    }

    /// A passive model with the right ports. It stands in after a mistake, so that code which uses
    /// the model has no errors of its own.
    pub(crate) fn stand_in(&self) -> TokenStream {
        let root = &self.rt.root;
        let manual = self.manual_impl();
        let atomic = self.implement(quote!(#root::Atomic));
        quote!(#manual #atomic {})
    }

    /// `Model` for a type whose `Atomic` is written elsewhere.
    pub(crate) fn manual_impl(&self) -> TokenStream {
        let rt = &self.rt;
        let root = &self.rt.root;
        let ident = &self.ident;
        let ty = &self.ty;
        let kind = quote!(#root::info::ModelKind::Manual);
        let now = !self.independent_of.now;
        let elapsed = !self.independent_of.elapsed;
        let quantities = quantities::method(&self.quantities, rt);
        let methods = quote! {
            #quantities

            #[inline]
            fn __clock_use(&self) -> #rt::ClockUse {
                #rt::ClockUse { now: #now, elapsed: #elapsed }
            }
        };
        if !self.generics.params.is_empty() {
            return self.model_impl(quote!(type Engine = #rt::AtomicSimulator; #methods), kind);
        }
        let otherwise = format!(
            "`{ident}` has ports but no behaviour; write `impl Atomic for {ident}`, or make it an \
             enum with rules"
        );
        let requirement = Requirement { holds: quote!(#rt::Probe::<#ty>::IS_ATOMIC), otherwise };
        let alias = type_checks::alias(quote!(__IfAtomic), [requirement], ident, rt);
        let model =
            self.model_impl(quote!(type Engine = __IfAtomic<#rt::AtomicSimulator>; #methods), kind);
        quote!(#alias #model)
    }
}
