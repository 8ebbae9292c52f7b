//! `impl Atomic` from the rules. δext has a file of its own.

use std::collections::HashSet;

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, Ident, ItemEnum, Lit, Member};

use super::parse::{Confluent, Output, Rules, State, Transition};
use super::{external, statistics, table};
use crate::ports::{Direction, Port};
use crate::runtime::{Runtime, force_inline};
use crate::signature::Signature;
use crate::tokens::{adopted, bare_expr, leaves, local, mention, name, receiver};

pub(super) fn model(rules: &Rules, signature: &Signature) -> TokenStream {
    let (rt, root) = (&signature.rt, &signature.rt.root);
    let method = |code: TokenStream| Method { rules, signature, this: receiver(&code), code };
    let each =
        |code: &dyn Fn(&State) -> TokenStream| method(rules.states.iter().map(code).collect());
    let elapsed =
        |state: &State| state.initial.as_ref().and_then(|initial| initial.elapsed.clone());
    let external_code = rules.all_external().map(|(_, rule)| &rule.source);
    let methods = [
        each(&|state| elapsed(state).into_token_stream()).time(
            quote!(initial_elapsed),
            elapsed,
            quote!(ZERO),
        ),
        each(&|state| state.ta.to_token_stream()).time(
            quote!(ta),
            |state| state.ta.clone(),
            quote!(INFINITY),
        ),
        each(&|state| state.outputs.iter().map(Output::to_token_stream).collect()).output(),
        each(&|state| state.internal.as_ref().map(|rule| &rule.target).into_token_stream())
            .internal(),
        external::method(&method(quote!(#(#external_code)*))),
        confluent(rules, signature),
        statistics::methods(&method(TokenStream::new())),
    ];
    let atomic = signature.implement(quote!(#root::Atomic));
    let state_index = method(TokenStream::new()).state_index();
    let has_rules =
        |port: &Port| rules.all_external().any(|(_, rule)| name(&rule.port) == name(&port.ident));
    let empties_inputs = signature.interface.is_none()
        && signature.ports(Direction::Input).iter().all(has_rules)
        && !matches!(rules.confluent, Confluent::With(_));
    let is_passive = rules.states.iter().all(|state| state.ta.is_none());
    let protocol = quote! {
        type Engine = #rt::AtomicSimulator;
        const __EMPTIES_INPUTS: #rt::bool = #empties_inputs;
        const __IS_PASSIVE: #rt::bool = #is_passive;
        #state_index
    };
    let model = signature.model_impl(protocol, table::kind(rules, rt));
    quote!(#model #atomic { #(#methods)* })
}

/// `Default`, if the initial state has no fields and the modeller has not derived one.
pub(super) fn default(item: &ItemEnum, rules: &Rules, rt: &Runtime) -> Option<TokenStream> {
    let initial = rules.states.iter().find(|state| state.initial.is_some())?;
    let mut attributes = item.variants.iter().flat_map(|variant| &variant.attrs);
    if !initial.fields.is_empty()
        || attributes.any(|attribute| attribute.path().is_ident("default"))
    {
        return None;
    }
    let (ident, variant) = (&item.ident, &initial.ident);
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

impl Method<'_> {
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
        let (Rules { ident, inferred, .. }, rt, place) =
            (self.rules, &self.signature.rt, self.state());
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
        let (ident, used) = (adopted(&self.rules.ident), used.map(adopted));
        quote!(#(use #ident::#used;)*)
    }

    /// The path of a variant.
    pub(super) fn variant(&self, variant: &Ident) -> TokenStream {
        let (ident, variant) = (adopted(&self.rules.ident), adopted(variant));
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
            let (span, mut binding) =
                (mention(&code, &name(&field.binding))?, field.binding.clone());
            if let Member::Named(_) = field.member {
                binding.set_span(binding.span().resolved_at(span));
            }
            Some((&field.member, binding))
        })
    }

    /// Binds the fields of `state` that `code` mentions.
    pub(super) fn destructure(&self, state: &State, code: impl ToTokens) -> Destructured {
        let (mut fields, mut uses) = (TokenStream::new(), TokenStream::new());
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
        let (rt, place) = (&self.signature.rt, self.state());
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
            let owned = stand_in.map(|_| {
                let bindings = from.into_iter().flat_map(|state| self.bindings(state, target)).map(|(_, binding)| binding);
                bindings.map(|binding| quote!(#[allow(unused_mut, unused_variables, clippy::redundant_locals)] let mut #binding = #binding;)).collect::<TokenStream>()
            });
            quote! {
                let #pattern = #taken else { #rt::unreachable() };
                #uses #owned
            }
        });
        if transition.gives_a_state() {
            return quote!(#fields #place = #target;);
        }
        // The compiler would call an assignment unreachable.
        quote!(#fields #[allow(clippy::diverging_sub_expression)] let _: #rt::State = #target;)
    }

    /// A `match` on the state, with `arm` for each variant that has one and `otherwise` for the rest.
    fn dispatch(
        &self,
        arm: impl Fn(&State) -> Option<TokenStream>,
        otherwise: TokenStream,
    ) -> TokenStream {
        let arms: Vec<_> = self.rules.states.iter().filter_map(arm).collect();
        let rest = (arms.len() < self.rules.states.len()).then(|| quote!(_ => #otherwise));
        let (imports, place) = (self.imports(), self.borrowed_state());
        quote!(#imports match #place { #(#arms)* #rest })
    }

    fn time(
        &self,
        function: TokenStream,
        rule: impl Fn(&State) -> Option<Expr>,
        otherwise: TokenStream,
    ) -> TokenStream {
        if self.code.is_empty() {
            return TokenStream::new();
        }
        let (this, root, inline) = (&self.this, &self.signature.rt.root, force_inline());
        let arm = |state: &State| {
            let time = rule(state)?;
            let Destructured { pattern, uses } = self.destructure(state, &time);
            let time = as_time(&time, state, self.signature);
            Some(quote!(#pattern => { #uses #time }))
        };
        let body = self.dispatch(arm, quote!(#root::Time::#otherwise));
        let base = &self.signature.time;
        quote!(#inline fn #function(&#this) -> #base { #body })
    }

    fn output(&self) -> TokenStream {
        if self.code.is_empty() {
            return TokenStream::new();
        }
        let (this, inline) = (&self.this, force_inline());
        let ([clock_type, _], outputs) =
            (self.signature.clock_and_deadline(), self.signature.ports_type(Direction::Output));
        let (y, now) = (local("y"), local("clock"));
        let arm = |state: &State| {
            let outputs = Some(&state.outputs).filter(|outputs| !outputs.is_empty())?;
            let Destructured { pattern, uses } = self.destructure(state, quote!(#(#outputs)*));
            let sends = outputs.iter().map(|Output { port, message, clauses }| {
                let send = Ident::new("send", Span::call_site().located_at(port.span()));
                let (check, y) = self.signature.facing(quote!((&mut *#y)), port, Direction::Output);
                let send = quote!({ #check #y.#port.#send(#message); });
                clauses.iter().rev().fold(send, |body, clause| clause.around(body))
            });
            Some(quote!(#pattern => { #uses #(#sends)* }))
        };
        let (clock, body) = (self.clock(&now), self.dispatch(arm, quote!({})));
        quote! {
            #inline
            fn output(&#this, #y: &mut #outputs, #now: #clock_type) { #clock #body }
        }
    }

    fn internal(&self) -> TokenStream {
        if self.code.is_empty() {
            return TokenStream::new();
        }
        let (this, inline, now) = (&self.this, force_inline(), local("clock"));
        let [clock_type, _] = self.signature.clock_and_deadline();
        let arm = |state: &State| {
            let transition = self.transition(Some(state), state.internal.as_ref()?);
            let pattern = self.destructure(state, quote!()).pattern;
            Some(quote!(#pattern => { #transition }))
        };
        let (clock, body) = (self.clock(&now), self.dispatch(arm, quote!({})));
        quote!(#inline fn internal(&mut #this, #now: #clock_type) { #clock #body })
    }

    fn state_index(&self) -> TokenStream {
        let (this, rt, place) = (&self.this, &self.signature.rt, self.state());
        let patterns =
            self.rules.states.iter().map(|state| self.destructure(state, quote!()).pattern);
        let indices = 0..self.rules.states.len();
        quote! {
            fn __state_index(&#this) -> #rt::Option<#rt::usize> {
                #rt::Some(match &#place { #(#patterns => #indices,)* })
            }
        }
    }
}

/// `time` as a value of the model's time base. A bare literal is converted, a bare field is read,
/// and anything else must have the right type.
fn as_time(time: &Expr, state: &State, signature: &Signature) -> TokenStream {
    /// Up to here every whole number is an `f64`.
    const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    let (span, base) = (time.span(), &signature.time);
    let rt = signature.rt.at(span);
    let whole = |whole: i64| quote!(<#base as #rt::Arithmetic>::from_literal(#whole));
    match bare_expr(time) {
        Expr::Lit(syn::ExprLit { lit: Lit::Int(literal), .. }) => {
            whole(literal.base10_parse().unwrap_or_default())
        }
        Expr::Lit(syn::ExprLit { lit: Lit::Float(literal), .. }) => {
            match literal.base10_parse::<f64>() {
                Ok(value) if value.fract() == 0.0 && value <= EXACT => whole(value as i64),
                _ => quote_spanned!(span=> #rt::Fractional::from_fraction(#literal)),
            }
        }
        Expr::Path(path) if state.fields.iter().any(|field| path.path.is_ident(&field.binding)) => {
            quote_spanned!(span=> *#path)
        }
        _ => time.to_token_stream(),
    }
}

fn confluent(rules: &Rules, signature: &Signature) -> TokenStream {
    let rt = &signature.rt;
    let function = match &rules.confluent {
        Confluent::InternalFirst => return TokenStream::new(),
        Confluent::ExternalFirst => quote!(#rt::external_first),
        Confluent::With(function) => function.to_token_stream(),
    };
    let (x, clock, own) = (local("x"), local("clock"), local("confluent"));
    let ([clock_type, deadline], inputs) =
        (signature.clock_and_deadline(), signature.ports_type(Direction::Input));
    quote! {
        #[inline]
        fn confluent(&mut self, #x: &mut #inputs, #clock: #clock_type) -> #deadline {
            let #own: fn(&mut Self, &mut #inputs, #clock_type) -> #deadline = #function;
            #own(self, #x, #clock)
        }
    }
}
