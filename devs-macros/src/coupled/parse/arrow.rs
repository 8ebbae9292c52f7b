//! Reads one arrow.

use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Expr, Ident, Pat, Token, parse_quote, token};

use crate::coupled::syntax::{Arrow, End, Owner, Receivers, Via};
use crate::shared::clauses::Clause;
use crate::shared::{cfg, ports, tokens};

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
        let via = input.peek(keyword::via).then(|| input.parse()).transpose()?;
        let clauses = Clause::parse_all(input)?;
        if input.peek(keyword::via) {
            return Err(
                input.error("an arrow has one `via`, which comes before its `if` and `for`")
            );
        }
        let source = tokens::between(start, input.cursor());
        if !input.is_empty() && input.parse::<Option<Token![;]>>()?.is_none() {
            return Err(input.error("expected `;` before this, or a clause with `if` or `for`"));
        }
        Ok(Self { disabled, from, to, via, clauses, reaction: None, source })
    }
}

mod keyword {
    syn::custom_keyword!(via);
}

impl Parse for Via {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let start = input.cursor();
        input.parse::<keyword::via>()?;
        if !input.peek(Ident) {
            return Err(input.error(
                "expected a field of the type `Link`, as in `via wire` or `via wire(delay)`",
            ));
        }
        let link = input.parse()?;
        let delay = ports::payload(input, Expr::parse)?;
        Ok(Self { link, delay, source: tokens::between(start, input.cursor()) })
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
            let message = "an end of an arrow is `component.port` or `self.port`; it reaches into \
                           no component";
            return Err(input.error(message));
        }
        Ok(Self { owner, index, port, message: ports::payload(input, message)?, source })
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
                "where an arrow starts, the index is a pattern; write `[i]`, and add `if i == \
                 {written}`"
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
