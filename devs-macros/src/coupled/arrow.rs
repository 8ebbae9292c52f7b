//! One arrow, as written.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Expr, Ident, Pat, Token, parse_quote, token};

use super::structure::Reaction;
use crate::clauses::{self, Clause};
use crate::tokens::{bindings, mention, name};
use crate::{cfg, ports, tokens};

pub(super) struct Arrow {
    pub disabled: bool,
    pub from: End<Pat, Pat>,
    /// `None` for `-> _`, and for a statement of `structure`.
    pub to: Option<End<Receivers, Expr>>,
    pub clauses: Vec<Clause>,
    pub reaction: Option<Reaction>,
    pub source: TokenStream,
}

pub(super) struct End<Index, Message> {
    pub owner: Owner,
    pub index: Option<Index>,
    pub port: Ident,
    pub message: Option<Message>,
    /// The owner, index and port.
    pub source: TokenStream,
}

pub(super) enum Owner {
    Itself,
    Component(Ident),
}

pub(super) enum Receivers {
    All(Token![..]),
    One(Box<Expr>),
}

impl<Index, Message> End<Index, Message> {
    fn parse(
        input: ParseStream,
        index: fn(ParseStream) -> syn::Result<Index>,
        message: fn(ParseStream) -> syn::Result<Message>,
    ) -> syn::Result<Self> {
        let start = input.cursor();
        let owner = if input.parse::<Option<Token![self]>>()?.is_some() {
            Owner::Itself
        } else if input.peek(Ident) {
            Owner::Component(input.parse()?)
        } else {
            return Err(input
                .error("expected a component or `self`, as in `sender.port -> receiver.port;`"));
        };
        let index = if input.peek(token::Bracket) {
            let content;
            syn::bracketed!(content in input);
            Some(index(&content)?)
        } else {
            None
        };
        if input.parse::<Option<Token![.]>>()?.is_none() {
            return Err(input.error("expected `.` and the name of a port"));
        }
        let port = ports::parse_name(input)?;
        let source = tokens::between(start, input.cursor());
        if input.peek(Token![.]) {
            let message = "an end of an arrow is `component.port` or `self.port`; it reaches into no component";
            return Err(input.error(message));
        }
        Ok(Self { owner, index, port, message: ports::payload(input, message)?, source })
    }

    pub(super) fn component(&self) -> Option<&Ident> {
        match &self.owner {
            Owner::Itself => None,
            Owner::Component(component) => Some(component),
        }
    }
}

impl End<Pat, Pat> {
    pub(super) fn parse_start(input: ParseStream) -> syn::Result<Self> {
        Self::parse(input, senders, Pat::parse_multi_with_leading_vert)
    }
}

fn senders(input: ParseStream) -> syn::Result<Pat> {
    let whole = input.cursor().token_stream();
    match input.call(Pat::parse_multi) {
        Ok(Pat::Rest(_)) if input.is_empty() => Ok(parse_quote!(_)),
        Ok(pattern) if input.is_empty() => Ok(pattern),
        _ if whole.is_empty() => Err(input.error("expected `_` for any member, or `i`")),
        _ => {
            let written = tokens::text(&whole);
            let message = format!(
                "where an arrow starts, the index is a pattern; write `[i]`, and add `if i == {written}`"
            );
            Err(syn::Error::new_spanned(whole, message))
        }
    }
}

fn receivers(input: ParseStream) -> syn::Result<Receivers> {
    match input.parse()? {
        Expr::Range(syn::ExprRange {
            start: None,
            end: None,
            limits: syn::RangeLimits::HalfOpen(dots),
            ..
        }) => Ok(Receivers::All(dots)),
        Expr::Infer(any) => {
            Err(syn::Error::new_spanned(any, "to send to every member, write `[..]`"))
        }
        Expr::Range(range) => Err(syn::Error::new_spanned(
            range,
            "to send to a range of members, write `[j]` and add `for j in a..b`",
        )),
        one => Ok(Receivers::One(Box::new(one))),
    }
}

impl Parse for Arrow {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let disabled = Self::parse_attributes(input)?;
        let start = input.cursor();
        let from = End::parse_start(input)?;
        if input.peek(Token![=>]) {
            return Err(input.error(
                "an arrow is written `->`; a change with `=>` goes in `structure { ... }`",
            ));
        }
        if input.parse::<Option<Token![->]>>()?.is_none() {
            return Err(
                input.error("expected `->` and the receiver; `if` and `for` come after that")
            );
        }
        let to = match input.parse::<Option<Token![_]>>()? {
            Some(_) => None,
            None => Some(End::parse(input, receivers, Expr::parse)?),
        };
        let clauses = Clause::parse_all(input)?;
        let source = tokens::between(start, input.cursor());
        if !input.is_empty() && input.parse::<Option<Token![;]>>()?.is_none() {
            return Err(input.error("expected `;` before this, or a clause with `if` or `for`"));
        }
        Ok(Self { disabled, from, to, clauses, reaction: None, source })
    }
}

impl Arrow {
    /// Returns whether `cfg` removes the arrow.
    pub(super) fn parse_attributes(input: ParseStream) -> syn::Result<bool> {
        let attributes = input.call(Attribute::parse_outer)?;
        let is_known = |attribute: &&Attribute| {
            attribute.path().is_ident("cfg") || attribute.path().is_ident("doc")
        };
        match attributes.iter().find(|attribute| !is_known(attribute)) {
            Some(stranger) => {
                Err(syn::Error::new_spanned(stranger, "an arrow takes no attribute but `cfg`"))
            }
            None => Ok(cfg::is_disabled(&attributes)),
        }
    }

    /// The modeller's expressions, but for those of a reaction.
    pub(super) fn expressions_mut(&mut self) -> Vec<&mut Expr> {
        let mut expressions: Vec<_> = self.clauses.iter_mut().map(Clause::expr_mut).collect();
        if let Some(to) = &mut self.to {
            if let Some(Receivers::One(index)) = &mut to.index {
                expressions.push(index);
            }
            expressions.extend(&mut to.message);
        }
        expressions
    }

    /// The components at its ends.
    pub(super) fn components(&self) -> impl Iterator<Item = &Ident> {
        self.from.component().into_iter().chain(self.to.as_ref().and_then(End::component))
    }
}

impl Receivers {
    pub(super) fn one(&self) -> Option<&Expr> {
        match self {
            Self::All(_) => None,
            Self::One(index) => Some(index),
        }
    }
}

impl ToTokens for Receivers {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match self {
            Self::All(dots) => dots.to_tokens(tokens),
            Self::One(index) => index.to_tokens(tokens),
        }
    }
}

/// What the generated code has to do with the message.
impl Arrow {
    /// A first clause that is a plain condition. It is asked before the message is cloned.
    pub(super) fn guard(&self) -> Option<&Expr> {
        match self.clauses.first()? {
            Clause::If(_, condition) if !clauses::binds(condition) => Some(condition),
            _ => None,
        }
    }

    pub(super) fn nested_clauses(&self) -> &[Clause] {
        &self.clauses[usize::from(self.guard().is_some())..]
    }

    /// The message pattern, if `code` reads what it binds.
    pub(super) fn pattern_used_by(&self, code: impl ToTokens) -> Option<&Pat> {
        let pattern = self.from.message.as_ref()?;
        let is_used = |binding: &Ident| mention(&code, &name(binding)).is_some();
        (matches!(pattern, Pat::Macro(_)) || bindings(pattern).iter().any(is_used))
            .then_some(pattern)
    }

    pub(super) fn needs_message(&self) -> bool {
        if let Some(reaction) = &self.reaction {
            return self.pattern_used_by(reaction.code()).is_some();
        }
        let Some(to) = &self.to else { return false };
        let (index, clauses) = (to.index.as_ref().and_then(Receivers::one), self.nested_clauses());
        to.message.as_ref().is_none_or(|message| {
            self.pattern_used_by(quote!(#index #message #(#clauses)*)).is_some()
        })
    }

    /// Whether the message may be needed more than once.
    pub(super) fn repeats(&self) -> bool {
        let broadcasts =
            self.to.as_ref().is_some_and(|to| matches!(to.index, Some(Receivers::All(_))));
        let clauses = self.nested_clauses();
        let loops = clauses.iter().any(|clause| matches!(clause, Clause::For(..)));
        broadcasts || loops || self.pattern_used_by(quote!(#(#clauses)*)).is_some()
    }
}
