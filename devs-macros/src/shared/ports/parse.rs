//! Reads port declarations, and the names of ports in rules and arrows.

use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, Ident, Lit, Token};

use super::syntax::{Port, Ports};
use crate::shared::attributes::{self, Key};
use crate::shared::cfg;
use crate::shared::errors::Errors;
use crate::shared::tokens::{bare_expr, name};

impl Parse for Port {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        let ident = parse_name(input)?;
        if !input.peek(Token![:]) {
            let advice =
                format!("give the port a message type, as in `{ident}: Job` or `{ident}: ()`");
            return Err(syn::Error::new(ident.span(), advice));
        }
        input.parse::<Token![:]>()?;
        Ok(Self { attributes, ident, message: input.parse()?, reserve: None })
    }
}

/// The name of a port.
pub(crate) fn parse_name(input: ParseStream) -> syn::Result<Ident> {
    if input.peek(Token![in]) {
        return Err(input.error("`in` is a keyword; as the name of a port, write `r#in`"));
    }
    input
        .parse()
        .map_err(|error: syn::Error| syn::Error::new(error.span(), "expected the name of a port"))
}

/// What stands in the parentheses after a port, if anything does.
pub(crate) fn payload<T>(
    input: ParseStream,
    parse: fn(ParseStream) -> syn::Result<T>,
) -> syn::Result<Option<T>> {
    if !input.peek(syn::token::Paren) {
        return Ok(None);
    }
    let content;
    syn::parenthesized!(content in input);
    if content.is_empty() {
        return Ok(None);
    }
    let payload = parse(&content)?;
    if !content.is_empty() {
        return Err(
            content.error("a port carries one value; for several, use a tuple: `port((a, b))`")
        );
    }
    Ok(Some(payload))
}

impl Ports {
    /// Adds the ports of an `inputs` or `outputs` attribute. Returns whether it could be read.
    pub(crate) fn declare(&mut self, attribute: &Attribute, errors: &mut Errors) -> bool {
        let ports = attribute.parse_args_with(Punctuated::<Port, Token![,]>::parse_terminated);
        let Some(ports) = errors.keep(ports) else { return false };
        for mut port in ports.into_iter().filter(|port| !cfg::is_disabled(&port.attributes)) {
            for (_, attribute) in attributes::take(&mut port.attributes, &[Key::Reserve], errors) {
                let reserve = errors.keep(attribute.parse_args().and_then(check_reserve));
                attributes::set_once(&mut port.reserve, reserve, &attribute, errors);
            }
            if let Some(first) = self.by_name.get(&name(&port.ident)) {
                let noun = self.direction.noun();
                let line = first.ident.span().start().line;
                let message = format!(
                    "the {noun} port `{}` is declared twice, first on line {line}; rename or \
                     remove one",
                    port.ident
                );
                errors.add(&port.ident, message);
            } else {
                self.by_name.insert(name(&port.ident), port);
            }
        }
        true
    }
}

fn check_reserve(reserve: Expr) -> syn::Result<Expr> {
    match bare_expr(&reserve) {
        Expr::Lit(syn::ExprLit { lit: Lit::Int(count), .. }) if count.base10_digits() == "0" => {
            Err(syn::Error::new_spanned(count, "a port reserves room for at least one message"))
        }
        _ => Ok(reserve),
    }
}
