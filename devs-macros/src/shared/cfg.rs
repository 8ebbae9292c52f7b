//! `cfg` inside a model.
//!
//! A macro sees `cfg` unevaluated. So it takes one condition at a time, and calls itself twice:
//! under that condition and under its negation, with the answer written in. The compiler keeps one
//! of the two calls. In the end only `#[cfg(false)]` is left, which the parsers understand.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;
use syn::Attribute;

use super::tokens::fingerprint;

pub(crate) fn is_disabled(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| {
        let list = attribute.meta.require_list();
        list.is_ok_and(|list| list.path.is_ident("cfg") && is_false(&list.tokens))
    })
}

/// The two calls, if `input` still has a condition. `call` wraps an input in the macro.
pub(crate) fn split(
    input: &TokenStream,
    call: impl Fn(TokenStream) -> TokenStream,
) -> Option<TokenStream> {
    let condition = first_condition(input.clone())?;
    let key = fingerprint(&condition);
    let [holds, fails] = [true, false].map(|answer| call(decide(input.clone(), &key, answer)));
    Some(quote! {
        #[cfg(#condition)] #holds
        #[cfg(not(#condition))] #fails
    })
}

fn is_false(condition: &TokenStream) -> bool {
    fingerprint(condition) == "false"
}

/// `#[cfg(condition)]` or `#[cfg_attr(condition, attributes)]`.
struct Conditional {
    condition: TokenStream,
    attributes: Option<Vec<TokenStream>>,
}

impl Conditional {
    /// Reads `group`, if it follows a `#`.
    fn of(before: Option<&TokenTree>, group: &Group) -> Option<Self> {
        let after_pound = matches!(before, Some(TokenTree::Punct(punct)) if punct.as_char() == '#');
        if !after_pound || group.delimiter() != Delimiter::Bracket {
            return None;
        }
        let list: syn::MetaList = syn::parse2(group.stream()).ok()?;
        let tokens: Vec<_> = list.tokens.into_iter().collect();
        let is_comma =
            |token: &_| matches!(token, TokenTree::Punct(punct) if punct.as_char() == ',');
        let mut pieces = tokens.split(is_comma).filter(|piece| !piece.is_empty());
        let condition: TokenStream = pieces.next()?.iter().cloned().collect();
        if list.path.is_ident("cfg") {
            return (!is_false(&condition)).then_some(Self { condition, attributes: None });
        }
        let attributes = Some(pieces.map(|piece| piece.iter().cloned().collect()).collect());
        list.path.is_ident("cfg_attr").then_some(Self { condition, attributes })
    }

    fn decided(self, answer: bool) -> TokenStream {
        match (self.attributes, answer) {
            (None, false) => quote!(#[cfg(false)]),
            (Some(attributes), true) => quote!(#(#[#attributes])*),
            _ => TokenStream::new(),
        }
    }
}

fn first_condition(tokens: TokenStream) -> Option<TokenStream> {
    let mut before = None;
    for token in tokens {
        if let TokenTree::Group(group) = &token {
            let own = Conditional::of(before.as_ref(), group).map(|found| found.condition);
            if let Some(condition) = own.or_else(|| first_condition(group.stream())) {
                return Some(condition);
            }
        }
        before = Some(token);
    }
    None
}

fn decide(tokens: TokenStream, key: &str, answer: bool) -> TokenStream {
    let mut decided = Vec::new();
    for token in tokens {
        let TokenTree::Group(group) = &token else {
            decided.push(token);
            continue;
        };
        match Conditional::of(decided.last(), group) {
            Some(found) if fingerprint(&found.condition) == key => {
                decided.pop();
                decided.extend(found.decided(answer));
            }
            // A group that is built anew loses what the compiler knows of it, so spare the others.
            _ if first_condition(group.stream()).is_none() => decided.push(token),
            _ => {
                let mut inner = Group::new(group.delimiter(), decide(group.stream(), key, answer));
                inner.set_span(group.span());
                decided.push(inner.into());
            }
        }
    }
    decided.into_iter().collect()
}
