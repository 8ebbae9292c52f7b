//! The `if` and `for` clauses of an output or an arrow. They nest from left to right.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::ParseStream;
use syn::{BinOp, Expr, Pat, Token};

use super::tokens;

#[derive(Clone)]
pub(crate) enum Clause {
    If(Token![if], Expr),
    For(Token![for], Box<Pat>, Token![in], Expr),
}

impl Clause {
    pub(crate) fn parse_all(input: ParseStream) -> syn::Result<Vec<Self>> {
        let mut clauses = Vec::new();
        loop {
            if input.peek(Token![if]) {
                clauses
                    .push(Self::If(input.parse()?, input.call(Expr::parse_without_eager_brace)?));
            } else if input.peek(Token![for]) {
                let keyword = input.parse()?;
                let pattern = input.call(Pat::parse_multi)?;
                let within = input.parse()?;
                let items = input.call(Expr::parse_without_eager_brace)?;
                clauses.push(Self::For(keyword, Box::new(pattern), within, items));
            } else {
                return Ok(clauses);
            }
        }
    }

    pub(crate) fn expr_mut(&mut self) -> &mut Expr {
        match self {
            Self::If(_, expr) | Self::For(.., expr) => expr,
        }
    }

    /// `body` under this clause. The keywords are our own, so that lints leave the nesting alone.
    pub(crate) fn around(&self, body: TokenStream) -> TokenStream {
        match self {
            Self::If(_, condition) => quote!(if #condition { #body }),
            Self::For(_, pattern, _, items) => quote!(for #pattern in #items { #body }),
        }
    }
}

impl ToTokens for Clause {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Self::If(keyword, condition) => quote!(#keyword #condition),
            Self::For(keyword, pattern, within, items) => quote!(#keyword #pattern #within #items),
        });
    }
}

/// The clauses as the tables give them.
pub(crate) fn text(clauses: &[Clause]) -> Option<String> {
    (!clauses.is_empty()).then(|| tokens::text(quote!(#(#clauses)*)))
}

/// Whether `condition` is an `if let`, or a chain with one, and so no ordinary expression.
pub(crate) fn binds(condition: &Expr) -> bool {
    match condition {
        Expr::Let(_) => true,
        Expr::Binary(both) if matches!(both.op, BinOp::And(_)) => {
            binds(&both.left) || binds(&both.right)
        }
        _ => false,
    }
}
