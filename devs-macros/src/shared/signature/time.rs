//! Numbers that the modeller writes as times.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, Lit};

use super::syntax::Signature;
use crate::shared::tokens::bare_expr;

/// Up to here every whole number is an `f64`.
const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

impl Signature {
    /// `time` as a value of the model's time base, if it is a bare number.
    pub(crate) fn literal_time(&self, time: &Expr) -> Option<TokenStream> {
        let span = time.span();
        let base = &self.time;
        let rt = self.rt.at(span);
        let whole = |whole: i64| quote!(<#base as #rt::Arithmetic>::from_literal(#whole));
        let Expr::Lit(literal) = bare_expr(time) else { return None };
        match &literal.lit {
            Lit::Int(literal) => Some(whole(literal.base10_parse().unwrap_or_default())),
            Lit::Float(literal) => Some(match literal.base10_parse::<f64>() {
                Ok(value) if value.fract() == 0.0 && value <= EXACT => whole(value as i64),
                _ => quote_spanned!(span=> #rt::Fractional::from_fraction(#literal)),
            }),
            _ => None,
        }
    }
}
