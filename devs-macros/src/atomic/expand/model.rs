//! Puts the generated methods together.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::ItemEnum;

use super::method::Method;
use super::{clock_use, external, failure, internal, quantities, statistics, table};
use crate::atomic::syntax::{Confluent, Rules};
use crate::shared::ports::{Direction, Port};
use crate::shared::runtime::Runtime;
use crate::shared::signature::Signature;
use crate::shared::tokens::name;

pub(in crate::atomic) fn model(
    rules: &Rules,
    signature: &Signature,
    check: Option<&Ident>,
) -> TokenStream {
    let rt = &signature.rt;
    let root = &rt.root;
    let methods = [
        internal::initial_elapsed(rules, signature),
        internal::ta(rules, signature),
        internal::output(rules, signature),
        internal::transition(rules, signature),
        external::transition(rules, signature),
        external::confluent(rules, signature),
        failure::method(rules, signature),
        statistics::methods(rules, signature),
    ];
    let check = check.map(|method| {
        quote! {
            #[inline]
            fn __check(&self) -> #rt::Result<()> { self.#method() }
        }
    });
    let atomic = signature.implement(quote!(#root::Atomic));
    let state_index = state_index(rules, signature);
    let clock_use = clock_use::method(rules, signature);
    let quantities = quantities::method(rules, signature);
    let has_rules =
        |port: &Port| rules.all_external().any(|(_, rule)| name(&rule.port) == name(&port.ident));
    let empties_inputs = signature.interface.is_none()
        && signature.ports(Direction::Input).iter().all(has_rules)
        && !matches!(rules.confluent, Confluent::With(_));
    let is_passive = rules.states.iter().all(|state| state.ta.is_none());
    let engine = quote! {
        type Engine = #rt::AtomicSimulator;
        const __EMPTIES_INPUTS: #rt::bool = #empties_inputs;
        const __IS_PASSIVE: #rt::bool = #is_passive;
        #state_index
        #clock_use
        #quantities
    };
    let model = signature.model_impl(engine, table::kind(rules, rt));
    quote!(#model #atomic { #(#methods)* #check })
}

/// `Default`, if the initial state has no fields and the modeller has not derived one.
pub(in crate::atomic) fn default(
    item: &ItemEnum,
    rules: &Rules,
    rt: &Runtime,
) -> Option<TokenStream> {
    let initial = rules.states.iter().find(|state| state.initial.is_some())?;
    let mut attributes = item.variants.iter().flat_map(|variant| &variant.attrs);
    if !initial.fields.is_empty()
        || attributes.any(|attribute| attribute.path().is_ident("default"))
    {
        return None;
    }
    let ident = &item.ident;
    let variant = &initial.ident;
    let (parameters, arguments, bounds) = item.generics.split_for_impl();
    Some(quote! {
        #[automatically_derived]
        impl #parameters #rt::Default for #ident #arguments #bounds {
            #[inline]
            fn default() -> Self {
                Self::#variant {}
            }
        }
    })
}

/// The method that gives the position of the current state among the variants.
fn state_index(rules: &Rules, signature: &Signature) -> TokenStream {
    let method = Method::new(rules, signature, TokenStream::new());
    let rt = &signature.rt;
    let this = &method.this;
    let place = method.state();
    let patterns = rules.states.iter().map(|state| method.destructure(state, quote!()).pattern);
    let indices = 0..rules.states.len();
    quote! {
        fn __state_index(&#this) -> #rt::Option<#rt::usize> {
            #rt::Some(match &#place { #(#patterns => #indices,)* })
        }
    }
}
