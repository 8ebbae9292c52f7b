//! A model's signature, as declared.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Attribute, Generics, Ident, Type, WherePredicate, parse_quote};

use crate::shared::clock_use::Readings;
use crate::shared::generics::uses_any;
use crate::shared::ports::{Direction, Ports};
use crate::shared::quantities::Quantity;
use crate::shared::runtime::Runtime;

pub(crate) struct Signature {
    pub rt: Runtime,
    /// The name of the model's type.
    pub ident: Ident,
    /// The model's type, with its arguments.
    pub ty: Type,
    pub generics: Generics,
    pub time: Type,
    /// The interface that has the ports and the time base, in place of the model itself.
    pub interface: Option<Type>,
    /// The readings of the clock that make no difference, by the modeller's word.
    pub independent_of: Readings,
    /// Those of the whole model.
    pub quantities: Vec<Quantity>,
    pub(super) inputs: Ports,
    pub(super) outputs: Ports,
    /// Whether a port may be missing only because its declaration has a mistake.
    pub(super) incomplete: bool,
    pub allowances: Vec<Attribute>,
    /// Whether the model may lack `Debug`, and the compiler can be asked.
    pub(super) doubts_debug: bool,
    /// Bounds that the model has besides those of its type and ports.
    pub(super) required: Vec<WherePredicate>,
}

/// The type that is the model.
pub(crate) struct Subject {
    pub ident: Ident,
    pub ty: Type,
    pub generics: Generics,
    /// Whether it is the item under the macro, and not a host.
    pub is_item: bool,
}

impl Subject {
    pub(crate) fn of_item(ident: &Ident, generics: &Generics) -> Self {
        let (_, arguments, _) = generics.split_for_impl();
        let path = syn::parse2(quote!(#ident #arguments));
        // Only a name that is no type's, such as `_`, fails, and the compiler reports that.
        let ty = path.unwrap_or_else(|_| Type::Verbatim(ident.to_token_stream()));
        Self { ident: ident.clone(), ty, generics: generics.clone(), is_item: true }
    }
}

impl Signature {
    /// Takes the ports and the time base from `interface`.
    pub(crate) fn adopt(&mut self, interface: Type) {
        self.interface = Some(interface);
        let interface = self.as_interface();
        self.time = parse_quote!(#interface::Time);
    }

    pub(super) fn as_interface(&self) -> Option<TokenStream> {
        let interface = self.interface.as_ref()?;
        let root = &self.rt.root;
        Some(if self.has_fixed_interface() {
            quote!(<__IfInterface<#interface> as #root::Interface>)
        } else {
            quote!(<#interface as #root::Interface>)
        })
    }

    pub(super) fn has_fixed_interface(&self) -> bool {
        self.interface.as_ref().is_some_and(|interface| !uses_any(interface, &self.generics))
    }

    pub(crate) fn ports(&self, direction: Direction) -> &Ports {
        match direction {
            Direction::Input => &self.inputs,
            Direction::Output => &self.outputs,
        }
    }

    /// Adds bounds to every generated `impl`.
    pub(crate) fn require(&mut self, bounds: Vec<WherePredicate>) {
        self.required.extend(bounds);
    }
}
