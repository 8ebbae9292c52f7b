//! The way from generated code to `devs-core`.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::ParseStream;
use syn::{Path, Token, parse_quote};

/// The path of `devs-core` in the modeller's crate. As tokens it is the hidden module.
#[derive(Clone)]
pub(crate) struct Runtime {
    pub root: Path,
}

impl Default for Runtime {
    fn default() -> Self {
        Self { root: parse_quote!(::devs_core) }
    }
}

impl Runtime {
    pub(crate) fn is_next(input: ParseStream) -> bool {
        input.peek(Token![crate]) && input.peek2(Token![=])
    }

    /// Parses `crate = path`.
    pub(crate) fn parse(input: ParseStream) -> syn::Result<Self> {
        input.parse::<Token![crate]>()?;
        input.parse::<Token![=]>()?;
        Ok(Self { root: input.call(Path::parse_mod_style)? })
    }

    /// The hidden module, so that an error about what follows it is shown at `span`.
    pub(crate) fn at(&self, span: Span) -> TokenStream {
        let relocate = |mut token: TokenTree| {
            // `$crate` finds its crate through its span.
            let is_dollar_crate = token.to_string() == "$crate";
            token.set_span(if is_dollar_crate { token.span().located_at(span) } else { span });
            token
        };
        self.to_token_stream().into_iter().map(relocate).collect()
    }

    /// `Some(text)` or `None`, as an expression.
    pub(crate) fn optional(&self, value: Option<impl ToTokens>) -> TokenStream {
        match value {
            Some(value) => quote!(#self::Some(#value)),
            None => quote!(#self::None),
        }
    }
}

impl ToTokens for Runtime {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let root = &self.root;
        tokens.extend(quote!(#root::__private));
    }
}

/// For the functions of a step. A debug build goes without, to keep its stack frames small.
pub(crate) fn force_inline() -> TokenStream {
    quote!(#[cfg_attr(not(debug_assertions), inline(always))])
}
