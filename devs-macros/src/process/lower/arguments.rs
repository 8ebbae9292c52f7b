//! The arguments of waits and actions, as the scheduler takes them.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, Type, parse_quote};

use super::builder::Builder;
use super::machine::names;
use crate::process::syntax::{Role, Site, Slot};
use crate::shared::tokens::{local, ours_at};

/// The code that gives the value of each argument.
pub(super) struct Values(pub Vec<TokenStream>);

impl Values {
    pub(super) fn of(&self, slot: Slot) -> &TokenStream {
        &self.0[slot]
    }

    pub(super) fn or(&self, slot: Option<Slot>, default: impl ToTokens) -> TokenStream {
        slot.map_or_else(|| default.into_token_stream(), |slot| self.of(slot).clone())
    }

    pub(super) fn index(&self, site: &Site) -> TokenStream {
        self.or(site.index, quote!(0))
    }
}

impl Builder<'_> {
    /// The type of an argument, unless that is the modeller's to choose.
    pub(super) fn type_of(&self, role: Role) -> Option<Type> {
        let rt = &self.signature.rt;
        let root = &rt.root;
        Some(match role {
            Role::Time => self.signature.time.clone(),
            Role::Index | Role::Units => parse_quote!(#rt::usize),
            Role::Amount => parse_quote!(#rt::f64),
            Role::Item => return None,
            Role::Priority => parse_quote!(#rt::process::i64),
            Role::Preempts => parse_quote!(#rt::bool),
            Role::Preemption => parse_quote!(#root::process::Preemption),
            Role::Process => parse_quote!(#root::process::ProcessId),
        })
    }

    /// An argument as a value of that type.
    pub(super) fn converted(&self, role: Role, value: &Expr) -> TokenStream {
        match role {
            Role::Time => {
                self.signature.literal_time(value).unwrap_or_else(|| value.to_token_stream())
            }
            Role::Priority => {
                let scheduler = names::scheduler();
                let mut number = local("number");
                number.set_span(number.span().located_at(value.span()));
                quote_spanned!(ours_at(value.span())=> { let #number = #value; #scheduler.priority(#number) })
            }
            _ => value.to_token_stream(),
        }
    }

    /// The `Place` of a resource.
    pub(super) fn resource_place(&mut self, site: &Site, values: &Values) -> TokenStream {
        let rt = &self.signature.rt;
        let row = &self.usage.resource(&site.place).constant;
        let index = values.index(site);
        quote!(#rt::process::Place::new(#row, #index))
    }
}
