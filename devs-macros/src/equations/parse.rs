//! Reads the statements.

use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, Ident, LitInt, Pat, Token, Type, parse_quote, token};

use super::syntax::{Definition, Derivative, Event, Receipt, Repeat, System, Variable};
use crate::shared::cfg;
use crate::shared::output::Output;
use crate::shared::ports::{self, Direction};
use crate::shared::signature::Signature;
use crate::shared::tokens::bare_type;

mod keyword {
    syn::custom_keyword!(der);
    syn::custom_keyword!(on);
    syn::custom_keyword!(signal);
    syn::custom_keyword!(var);
    syn::custom_keyword!(when);
}

impl Parse for System {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let mut system = Self::default();
        while !input.is_empty() {
            let attributes = input.call(Attribute::parse_outer)?;
            let mut left_out = Self::default();
            let target = if cfg::is_disabled(&attributes) { &mut left_out } else { &mut system };
            target.add_statement(attributes, input)?;
        }
        Ok(system)
    }
}

impl System {
    fn add_statement(&mut self, attributes: Vec<Attribute>, input: ParseStream) -> syn::Result<()> {
        let mut docs = Vec::new();
        let mut outputs = Vec::new();
        for attribute in attributes {
            let path = attribute.path();
            if path.is_ident("doc") {
                docs.push(attribute);
            } else if path.is_ident("output") && input.peek(keyword::when) {
                outputs.extend(
                    attribute.parse_args_with(Punctuated::<Output, Token![,]>::parse_terminated)?,
                );
            } else if !path.is_ident("cfg") {
                let message = "the only attribute of a statement is `#[output(port(message))]`, before a `when`";
                return Err(syn::Error::new_spanned(attribute, message));
            }
        }

        if input.parse::<Option<keyword::var>>()?.is_some() {
            self.variables.push(variable(docs, input)?);
        } else if input.parse::<Option<Token![let]>>()?.is_some() {
            self.definitions.push(input.parse()?);
        } else if input.parse::<Option<keyword::der>>()?.is_some() {
            self.derivatives.push(input.parse()?);
        } else if input.parse::<Option<keyword::signal>>()?.is_some() {
            self.signals.push(input.parse()?);
        } else if input.parse::<Option<keyword::when>>()?.is_some() {
            let condition = input.call(Expr::parse_without_eager_brace)?;
            self.events.push(Event {
                outputs,
                condition,
                repeat: repeat(input)?,
                block: input.parse()?,
            });
        } else if input.parse::<Option<keyword::on>>()?.is_some() {
            let port = ports::parse_name(input)?;
            let pattern = ports::payload(input, Pat::parse_multi_with_leading_vert)?
                .unwrap_or_else(|| parse_quote!(_));
            self.receipts.push(Receipt { port, pattern, block: input.parse()? });
        } else {
            return Err(input.error("expected `var`, `let`, `der`, `signal`, `when` or `on`"));
        }
        Ok(())
    }
}

fn variable(docs: Vec<Attribute>, input: ParseStream) -> syn::Result<Variable> {
    let ident: Ident = input.parse()?;
    let index = index(input)?;
    if !input.peek(Token![=]) {
        return Err(input.error(format!("expected the first value, as in `var {ident} = 0.0;`")));
    }
    input.parse::<Token![=]>()?;
    let first = input.parse()?;
    let repeat = repeat(input)?;
    if index.as_ref() != repeat.as_ref().map(|repeat| &repeat.index) {
        let message = format!("an array is declared as `var {ident}[i] = 0.0 for i in 0..10;`");
        return Err(syn::Error::new_spanned(ident, message));
    }
    input.parse::<Token![;]>()?;
    Ok(Variable { docs, ident, first, repeat })
}

/// `[i]`
fn index(input: ParseStream) -> syn::Result<Option<Ident>> {
    if !input.peek(token::Bracket) {
        return Ok(None);
    }
    let content;
    syn::bracketed!(content in input);
    if !content.peek(Ident) {
        return Err(content.error(
            "one statement serves all members, so name the index, as in `[i]`, and use `if i == 0`",
        ));
    }
    content.parse().map(Some)
}

fn repeat(input: ParseStream) -> syn::Result<Option<Repeat>> {
    if input.parse::<Option<Token![for]>>()?.is_none() {
        return Ok(None);
    }
    let index = input.parse()?;
    input.parse::<Token![in]>()?;
    let start = input.parse::<Option<LitInt>>()?;
    if start.is_none_or(|start| start.base10_digits() != "0") || input.peek(Token![..=]) {
        return Err(syn::Error::new_spanned(index, "an index runs over `0..length`"));
    }
    input.parse::<Token![..]>()?;
    Ok(Some(Repeat { index, len: input.call(Expr::parse_without_eager_brace)? }))
}

/// `= value;`
fn right_side(input: ParseStream) -> syn::Result<Expr> {
    input.parse::<Token![=]>()?;
    let value = input.parse()?;
    if input.peek(Token![for]) {
        return Err(input.error(
            "only `var` and `when` take a `for`; a derivative has the range of its variable",
        ));
    }
    input.parse::<Token![;]>()?;
    Ok(value)
}

impl Parse for Definition {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        Ok(Self { ident: input.parse()?, value: right_side(input)? })
    }
}

impl Parse for Derivative {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let content;
        syn::parenthesized!(content in input);
        Ok(Self { variable: content.parse()?, index: index(&content)?, value: right_side(input)? })
    }
}

/// The input ports whose type is written as `Signal`.
pub(super) fn signal_inputs(signature: &Signature) -> Vec<Ident> {
    let ports = signature.ports(Direction::Input).iter();
    ports.filter(|port| is_signal(&port.message)).map(|port| port.ident.clone()).collect()
}

pub(super) fn is_signal(ty: &Type) -> bool {
    match bare_type(ty) {
        Type::Path(ty) => ty.path.segments.last().is_some_and(|last| last.ident == "Signal"),
        _ => false,
    }
}
