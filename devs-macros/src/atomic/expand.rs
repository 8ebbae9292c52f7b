//! `impl Atomic` from the rules. δext has a file of its own.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, Ident, ItemEnum, Lit, Member};

use super::parse::{Confluent, Output, Rules, State, Transition};
use super::{external, table};
use crate::runtime::{Runtime, force_inline};
use crate::signature::Signature;
use crate::tokens::{bare_expr, local, mention, name, receiver};

pub fn model(rules: &Rules, signature: &Signature) -> TokenStream {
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
        confluent(rules, rt),
    ];
    let atomic = signature.implement(quote!(#root::Atomic));
    let state_index = method(TokenStream::new()).state_index();
    let model =
        signature.model_impl(quote!(type Engine = #rt::Leaf; #state_index), table::kind(rules, rt));
    quote!(#model #atomic { #(#methods)* })
}

/// `Default`, if the initial state has no fields and the modeller has not derived one.
pub fn default(item: &ItemEnum, rules: &Rules, rt: &Runtime) -> Option<TokenStream> {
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
pub struct Method<'a> {
    pub rules: &'a Rules,
    pub signature: &'a Signature,
    /// Its `self`.
    pub this: Ident,
    /// All the modeller's code in it.
    pub code: TokenStream,
}

/// A pattern for one variant, and statements that keep its bindings from seeming unused.
pub struct Destructured {
    pub pattern: TokenStream,
    pub uses: TokenStream,
}

impl Method<'_> {
    /// The place that holds the enum.
    pub fn state(&self) -> TokenStream {
        let this = &self.this;
        // Every method spells it alike, so that a host without the field gets one error.
        self.rules.host.map_or(quote!((*#this)), |host| quote_spanned!(host=> (*#this).state))
    }

    /// Brings the variants into scope.
    pub fn imports(&self) -> TokenStream {
        let ident = &self.rules.ident;
        let words: std::collections::HashSet<_> =
            crate::tokens::leaves(&self.code).iter().map(ToString::to_string).collect();
        let used =
            self.rules.imported.iter().filter(|variant| words.contains(&variant.to_string()));
        let used = used.map(|variant| {
            let mut variant = variant.clone();
            variant.set_span(Span::call_site());
            variant
        });
        quote!(use #ident::{#(#used),*};)
    }

    /// Binds `clock` to `value`, if the modeller's code reads it.
    pub fn clock(&self, value: &Ident) -> Option<TokenStream> {
        let clock =
            Ident::new("clock", Span::call_site().resolved_at(mention(&self.code, "clock")?));
        Some(quote!(let #clock = #value; let _ = &#clock;))
    }

    /// Binds the fields of `state` that `code` mentions.
    pub fn destructure(&self, state: &State, code: impl ToTokens) -> Destructured {
        let (mut fields, mut uses) = (TokenStream::new(), TokenStream::new());
        for field in &state.fields {
            let Some(span) = mention(&code, &name(&field.binding)) else { continue };
            let mut binding = field.binding.clone();
            match &field.member {
                Member::Named(_) => {
                    binding.set_span(binding.span().resolved_at(span));
                    fields.extend(quote!(#binding,));
                }
                Member::Unnamed(index) => fields.extend(quote!(#index: #binding,)),
            }
            uses.extend(quote!(let _ = &#binding;));
        }
        let (ident, variant) = (&self.rules.ident, &state.ident);
        Destructured { pattern: quote!(#ident::#variant { #fields .. }), uses }
    }

    /// Statements that take `transition` out of `from`, in which the model is known to be.
    pub fn transition(&self, from: Option<&State>, transition: &Transition) -> TokenStream {
        let (rt, place) = (&self.signature.rt, self.state());
        let target = &transition.target;
        let fields = from
            .map(|state| self.destructure(state, target))
            .filter(|fields| !fields.uses.is_empty());
        let fields = fields.map(|Destructured { pattern, uses }| {
            let ident = &self.rules.ident;
            let taken = match self.rules.stand_in().filter(|_| transition.by_value.is_some()) {
                Some(stand_in) => quote!(#rt::mem::replace(&mut #place, #ident::#stand_in {})),
                None => quote!(&mut #place),
            };
            quote! {
                let #pattern = #taken else { #rt::unreachable() };
                #uses
            }
        });
        quote! {
            #fields
            #place = #target;
        }
    }

    /// A `match` on the state, with `arm` for each variant that has one and `otherwise` for the rest.
    fn dispatch(
        &self,
        arm: impl Fn(&State) -> Option<TokenStream>,
        otherwise: TokenStream,
    ) -> TokenStream {
        let arms: Vec<_> = self.rules.states.iter().filter_map(arm).collect();
        let rest = (arms.len() < self.rules.states.len()).then(|| quote!(_ => #otherwise));
        let (imports, place) = (self.imports(), self.state());
        quote!(#imports match &#place { #(#arms)* #rest })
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
            let time = as_time(&time, state, &self.signature.rt);
            Some(quote!(#pattern => { #uses #time }))
        };
        let body = self.dispatch(arm, quote!(#root::Time::#otherwise));
        quote!(#inline fn #function(&#this) -> Self::Time { #body })
    }

    fn output(&self) -> TokenStream {
        if self.code.is_empty() {
            return TokenStream::new();
        }
        let (this, root, inline) = (&self.this, &self.signature.rt.root, force_inline());
        let (y, now) = (local("y"), local("clock"));
        let arm = |state: &State| {
            let outputs = Some(&state.outputs).filter(|outputs| !outputs.is_empty())?;
            let Destructured { pattern, uses } = self.destructure(state, quote!(#(#outputs)*));
            let sends = outputs.iter().map(|Output { port, message, clauses }| {
                let send = quote!(#y.#port.send(#message););
                clauses.iter().rev().fold(send, |body, clause| clause.around(body))
            });
            Some(quote!(#pattern => { #uses #(#sends)* }))
        };
        let (clock, body) = (self.clock(&now), self.dispatch(arm, quote!({})));
        quote! {
            #inline
            fn output(&#this, #y: &mut Self::Outputs, #now: #root::Clock<Self::Time>) { #clock #body }
        }
    }

    fn internal(&self) -> TokenStream {
        if self.code.is_empty() {
            return TokenStream::new();
        }
        let (this, root, inline, now) =
            (&self.this, &self.signature.rt.root, force_inline(), local("clock"));
        let arm = |state: &State| {
            let transition = self.transition(Some(state), state.internal.as_ref()?);
            let pattern = self.destructure(state, quote!()).pattern;
            Some(quote!(#pattern => { #transition }))
        };
        let (clock, body) = (self.clock(&now), self.dispatch(arm, quote!({})));
        quote!(#inline fn internal(&mut #this, #now: #root::Clock<Self::Time>) { #clock #body })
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
fn as_time(time: &Expr, state: &State, rt: &Runtime) -> TokenStream {
    /// Up to here every whole number is an `f64`.
    const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    let (span, root) = (time.span(), &rt.root);
    let rt = rt.at(span);
    let base = quote_spanned!(span=> <Self as #root::Model>::Time);
    let whole = |whole: i64| quote!(<#base as #rt::Arithmetic>::from_literal(#whole));
    match bare_expr(time) {
        Expr::Lit(syn::ExprLit { lit: Lit::Int(literal), .. }) => {
            whole(literal.base10_parse().unwrap_or_default())
        }
        Expr::Lit(syn::ExprLit { lit: Lit::Float(literal), .. }) => {
            match literal.base10_parse::<f64>() {
                Ok(value) if value.fract() == 0.0 && value <= EXACT => whole(value as i64),
                _ => quote_spanned!(span=> <#base as #rt::Fractional>::from_fraction(#literal)),
            }
        }
        Expr::Path(path) if state.fields.iter().any(|field| path.path.is_ident(&field.binding)) => {
            quote_spanned!(span=> *#path)
        }
        _ => time.to_token_stream(),
    }
}

fn confluent(rules: &Rules, rt: &Runtime) -> TokenStream {
    let function = match &rules.confluent {
        Confluent::InternalFirst => return TokenStream::new(),
        Confluent::ExternalFirst => quote!(#rt::external_first),
        Confluent::With(function) => function.to_token_stream(),
    };
    let (root, x, clock, own) = (&rt.root, local("x"), local("clock"), local("confluent"));
    let (clock_type, deadline) =
        (quote!(#root::Clock<Self::Time>), quote!(#root::Deadline<Self::Time>));
    quote! {
        #[inline]
        fn confluent(&mut self, #x: &mut Self::Inputs, #clock: #clock_type) -> #deadline {
            let #own: fn(&mut Self, &mut Self::Inputs, #clock_type) -> #deadline = #function;
            #own(self, #x, #clock)
        }
    }
}
