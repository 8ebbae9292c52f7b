//! What a model reads of its clock. A search merges states only where that cannot tell them apart.

use proc_macro2::TokenTree;
use quote::ToTokens;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Ident, Token};

use super::tokens::{leaves, mention, name};

/// A set of the clock's readings.
#[derive(Clone, Copy, Default)]
pub(crate) struct Readings {
    pub now: bool,
    pub elapsed: bool,
}

impl Readings {
    /// Those that `code` may take. Where it passes `clock` on, they are all.
    pub(crate) fn in_code(code: impl ToTokens) -> Self {
        let tokens = leaves(code);
        let is_dot = |position: usize| matches!(tokens.get(position), Some(TokenTree::Punct(dot)) if dot.as_char() == '.');
        let mut readings = Self::default();
        for position in
            (0..tokens.len()).filter(|&position| mention(&tokens[position], "clock").is_some())
        {
            let is_variable = matches!(tokens[position], TokenTree::Ident(_));
            // In `self.clock` it is a field, but not in `start..clock.now()`.
            if is_variable && position > 1 && is_dot(position - 1) && !is_dot(position - 2) {
                continue;
            }
            let method = tokens.get(position + 2).filter(|_| is_variable && is_dot(position + 1));
            match method.map(ToString::to_string).as_deref() {
                Some("remaining") => {}
                Some("elapsed") => readings.elapsed = true,
                Some("now" | "until") => readings.now = true,
                _ => readings = Self { now: true, elapsed: true },
            }
        }
        readings
    }
}

/// The arguments of `#[independent_of(now, elapsed)]`.
impl Parse for Readings {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let mut readings = Self::default();
        for reading in Punctuated::<Ident, Token![,]>::parse_separated_nonempty(input)? {
            match name(&reading).as_str() {
                "now" => readings.now = true,
                "elapsed" => readings.elapsed = true,
                _ => return Err(syn::Error::new_spanned(reading, "expected `now` or `elapsed`")),
            }
        }
        Ok(readings)
    }
}
