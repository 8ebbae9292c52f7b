//! What arrows, `select` and `structure` may do with `self`. It works on tokens, so as to see into
//! macro calls.

use indexmap::IndexMap;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::quote;
use syn::Ident;

use crate::coupled::syntax::Component;
use crate::shared::errors::Errors;
use crate::shared::tokens::name;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    /// What arrows and `select` may do.
    Read,
    /// What `structure` may do: read, change the members of pools, and send.
    Restructure,
}

impl Access {
    pub(super) fn check(
        self,
        tokens: TokenStream,
        components: &IndexMap<String, Component>,
        errors: &mut Errors,
    ) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        for (position, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(group) => self.check(group.stream(), components, errors),
                TokenTree::Ident(ident) if ident == "self" => {
                    self.check_use(ident, &tokens[position + 1..], components, errors);
                }
                _ => {}
            }
        }
    }

    fn check_use(
        self,
        this: &Ident,
        after: &[TokenTree],
        components: &IndexMap<String, Component>,
        errors: &mut Errors,
    ) {
        let why = match self {
            Self::Read => {
                "arrows and `select` read only `#[param]` fields and the shape of components"
            }
            Self::Restructure => {
                "`structure` changes only `#[param]` fields and the members of pools"
            }
        };
        let is_call = |rest: &[TokenTree]| match rest {
            [TokenTree::Group(group), ..] => group.delimiter() == Delimiter::Parenthesis,
            _ => false,
        };
        let (field, rest) = match (after.first(), member(after)) {
            (Some(TokenTree::Punct(punct)), _) if punct.as_char() == ':' => return,
            (_, Some((field, rest))) if !is_call(rest) => (field, rest),
            _ => {
                return errors.add(
                    this,
                    format!(
                        "all of `self` includes its components' states, but {why}; name the field"
                    ),
                );
            }
        };
        // The compiler reports a field that does not exist.
        let Some(component) = components.get(&name(field)) else { return };
        let changes_members = component.is_pool
            && calls(rest, &["insert", "insert_with", "remove", "retain", "attach", "detach"]);
        let sends = component.is_outbox && calls(rest, &["send"]);
        let message = match self {
            _ if reads_shape(component, rest) => return,
            Self::Restructure if changes_members || sends => return,
            Self::Read if sends => {
                format!(
                    "`{field}` is given messages only in `structure {{ sender.port(x) => ...; }}`"
                )
            }
            Self::Read if changes_members => {
                format!(
                    "members of `{field}` come and go only in `structure {{ sender.port(x) => \
                     ...; }}`"
                )
            }
            Self::Read => {
                let shape = if component.is_pool {
                    "`len`, `is_empty`, `contains`, `keys`"
                } else {
                    "`len`, `is_empty`, `is_some`, `is_none`"
                };
                format!(
                    "this reads the state of `{field}`, but {why} ({shape}); let `{field}` send \
                     the value in a message"
                )
            }
            Self::Restructure if component.is_pool => format!(
                "{why}, so of `{field}` it can call `insert`, `insert_with`, `remove`, `retain`, \
                 `attach`, `detach`, `len`, `is_empty`, `contains` and `keys`"
            ),
            Self::Restructure if component.is_outbox => {
                format!("`{field}` is an `Outbox`, of which `structure` can call only `send`")
            }
            Self::Restructure => {
                format!(
                    "`{field}` is not a `Pool`, and {why}; to change its state, send it a message \
                     through an `Outbox`"
                )
            }
        };
        errors.add(quote!(#this.#field), message);
    }
}

/// `.name`, and what follows it.
fn member(tokens: &[TokenTree]) -> Option<(&Ident, &[TokenTree])> {
    match tokens {
        [TokenTree::Punct(dot), TokenTree::Ident(ident), rest @ ..] if dot.as_char() == '.' => {
            Some((ident, rest))
        }
        _ => None,
    }
}

fn calls(tokens: &[TokenTree], methods: &[&str]) -> bool {
    member(tokens).is_some_and(|(method, _)| methods.iter().any(|name| method == name))
}

/// Whether what follows `self.component` asks only for its shape.
fn reads_shape(component: &Component, after: &[TokenTree]) -> bool {
    let asks_presence = |tokens| component.is_optional && calls(tokens, &["is_some", "is_none"]);
    match after {
        [TokenTree::Group(index), rest @ ..] if index.delimiter() == Delimiter::Bracket => {
            asks_presence(rest)
        }
        _ if component.is_pool => calls(after, &["len", "is_empty", "contains", "keys"]),
        _ if component.is_collection => calls(after, &["len", "is_empty"]),
        _ => asks_presence(after),
    }
}
