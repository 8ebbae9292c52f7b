//! Questions that only the type checker can answer. devs-core's `kernel::verdict` explains how.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use crate::runtime::Runtime;
use crate::tokens::leaves;

pub struct Requirement {
    /// A constant `bool`.
    pub holds: TokenStream,
    pub otherwise: String,
}

/// The item `type alias<T> = T`, which underlines `culprit` at the first of `requirements` that
/// fails.
pub fn alias(
    alias: impl ToTokens,
    requirements: impl IntoIterator<Item = Requirement>,
    culprit: impl ToTokens,
    rt: &Runtime,
) -> TokenStream {
    let culprit = leaves(culprit);
    let [start, end] = [culprit.first(), culprit.last()].map(|token| {
        Span::call_site().located_at(token.map_or(Span::call_site(), |token| token.span()))
    });
    let calls = requirements.into_iter().map(|Requirement { holds, otherwise }| {
        let (rt, arguments) = (rt.at(start), quote_spanned!(end=> (#holds, #otherwise)));
        quote_spanned!(start=> #rt::require #arguments)
    });
    quote!(type #alias<__T> = #rt::Checked<{ use #rt::Otherwise as _; #(#calls)&&* }, __T>;)
}
