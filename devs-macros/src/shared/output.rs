//! The rule `output`, which says what λ sends.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::{Expr, Ident, parse_quote_spanned};

use super::clauses::Clause;
use super::ports::{self, Direction};
use super::signature::Signature;
use super::type_checks::Checked;

/// `port(message)`, with its clauses.
pub(crate) struct Output {
    pub port: Ident,
    pub message: Expr,
    pub clauses: Vec<Clause>,
}

impl Output {
    /// The statement that sends it. `y` is a `&mut` of the outputs.
    pub(crate) fn send(&self, y: &Ident, signature: &Signature) -> TokenStream {
        let Self { port, message, clauses } = self;
        let send = Ident::new("send", Span::call_site().located_at(port.span()));
        let Checked { check, value: ports } =
            signature.checked_ports(quote!((&mut *#y)), port, Direction::Output);
        let send = quote!({ #check #ports.#port.#send(#message); });
        clauses.iter().rfold(send, |body, clause| clause.around(body))
    }
}

impl Parse for Output {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let port = ports::parse_name(input)?;
        let message = ports::payload(input, Expr::parse)?
            .unwrap_or_else(|| parse_quote_spanned!(port.span()=> ()));
        Ok(Self { port, message, clauses: Clause::parse_all(input)? })
    }
}

/// The modeller's code in it.
impl ToTokens for Output {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { message, clauses, .. } = self;
        tokens.extend(quote!(#message #(#clauses)*));
    }
}
