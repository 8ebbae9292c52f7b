//! What the modeller's code can see inside a generated method: `self`, the variants, the fields of
//! the state and the clock.

use std::collections::HashSet;

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Ident, Member};

use crate::atomic::syntax::{Rules, State, Transition};
use crate::shared::signature::Signature;
use crate::shared::tokens::{adopted, leaves, mention, name, receiver};

/// One generated method.
pub(super) struct Method<'a> {
    pub rules: &'a Rules,
    pub signature: &'a Signature,
    /// Its `self`.
    pub this: Ident,
    /// All the modeller's code in it.
    pub code: TokenStream,
}

/// A pattern for one variant, and statements that keep its bindings from seeming unused.
pub(super) struct Destructured {
    pub pattern: TokenStream,
    pub uses: TokenStream,
}

impl<'a> Method<'a> {
    pub(super) fn new(rules: &'a Rules, signature: &'a Signature, code: TokenStream) -> Self {
        Self { rules, signature, this: receiver(&code), code }
    }

    /// The place that holds the enum.
    pub(super) fn state(&self) -> TokenStream {
        let this = &self.this;
        // Every method spells it alike, so that a host without the field gets one error.
        self.rules.host.map_or(quote!((*#this)), |host| quote_spanned!(host=> (*#this).state))
    }

    /// A shared reference to the enum.
    pub(super) fn borrowed_state(&self) -> TokenStream {
        self.reference(quote!(&))
    }

    /// The type is stated, so that the fields keep theirs when the host has no `state`.
    pub(super) fn reference(&self, borrow: TokenStream) -> TokenStream {
        let Rules { ident, inferred, .. } = self.rules;
        let rt = &self.signature.rt;
        let place = self.state();
        if self.rules.host.is_none() {
            return quote!(#borrow #place);
        }
        quote!(#rt::identity::<#borrow #ident #inferred>(#borrow #place))
    }

    /// Brings the variants into scope.
    pub(super) fn imports(&self) -> TokenStream {
        let words = leaves(&self.code).into_iter().filter_map(|token| match token {
            TokenTree::Ident(ident) => Some(name(&ident)),
            _ => None,
        });
        let words: HashSet<_> = words.collect();
        let used = self.rules.imported.iter().filter(|variant| words.contains(&name(variant)));
        let ident = adopted(&self.rules.ident);
        let used = used.map(adopted);
        quote!(#(use #ident::#used;)*)
    }

    /// The path of a variant.
    pub(super) fn variant(&self, variant: &Ident) -> TokenStream {
        let ident = adopted(&self.rules.ident);
        let variant = adopted(variant);
        quote!(#ident::#variant)
    }

    /// Binds `clock` to `value`, if the modeller's code reads it.
    pub(super) fn clock(&self, value: &Ident) -> Option<TokenStream> {
        let clock =
            Ident::new("clock", Span::call_site().resolved_at(mention(&self.code, "clock")?));
        Some(quote!(let #clock = #value; let _ = &#clock;))
    }

    /// The fields of `state` that `code` mentions, each with a name that the code can see.
    fn bindings<'s>(
        &self,
        state: &'s State,
        code: impl ToTokens,
    ) -> impl Iterator<Item = (&'s Member, Ident)> {
        state.fields.iter().filter_map(move |field| {
            let span = mention(&code, &name(&field.binding))?;
            let mut binding = field.binding.clone();
            if let Member::Named(_) = field.member {
                binding.set_span(binding.span().resolved_at(span));
            }
            Some((&field.member, binding))
        })
    }

    /// Binds the fields of `state` that `code` mentions.
    pub(super) fn destructure(&self, state: &State, code: impl ToTokens) -> Destructured {
        let mut fields = TokenStream::new();
        let mut uses = TokenStream::new();
        for (member, binding) in self.bindings(state, code) {
            fields.extend(match member {
                Member::Named(_) => quote!(#binding,),
                Member::Unnamed(index) => quote!(#index: #binding,),
            });
            uses.extend(quote!(let _ = &#binding;));
        }
        let variant = self.variant(&state.ident);
        Destructured { pattern: quote!(#variant { #fields .. }), uses }
    }

    /// Statements that take `transition` out of `from`, in which the model is known to be.
    pub(super) fn transition(&self, from: Option<&State>, transition: &Transition) -> TokenStream {
        let rt = &self.signature.rt;
        let place = self.state();
        let target = &transition.target;
        let fields = from
            .map(|state| self.destructure(state, target))
            .filter(|fields| !fields.uses.is_empty());
        let fields = fields.map(|Destructured { pattern, uses }| {
            let stand_in = self.rules.stand_in().filter(|_| transition.by_value.is_some());
            let taken = match stand_in.map(|variant| self.variant(variant)) {
                Some(stand_in) => quote!(#rt::mem::replace(&mut #place, #stand_in {})),
                None => self.reference(quote!(&mut)),
            };
            // A field that has been moved out is the rule's to change.
            let moved = from.filter(|_| stand_in.is_some()).into_iter();
            let moved = moved.flat_map(|state| self.bindings(state, target));
            let moved = moved.map(|(_, binding)| binding);
            quote! {
                let #pattern = #taken else { #rt::unreachable() };
                #uses
                #(
                    #[allow(unused_mut, unused_variables, clippy::redundant_locals)]
                    let mut #moved = #moved;
                )*
            }
        });
        if transition.gives_a_state() {
            return quote!(#fields #place = #target;);
        }
        // The compiler would call an assignment unreachable.
        quote!(#fields #[allow(clippy::diverging_sub_expression)] let _: #rt::State = #target;)
    }

    /// A `match` on the state, with `arm` for each variant that has one and `otherwise` for the rest.
    pub(super) fn dispatch(
        &self,
        arm: impl Fn(&State) -> Option<TokenStream>,
        otherwise: TokenStream,
    ) -> TokenStream {
        let arms: Vec<_> = self.rules.states.iter().filter_map(arm).collect();
        let rest = (arms.len() < self.rules.states.len()).then(|| quote!(_ => #otherwise));
        let imports = self.imports();
        let place = self.borrowed_state();
        quote!(#imports match #place { #(#arms)* #rest })
    }
}
