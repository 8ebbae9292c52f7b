//! Questions that only the type checker can answer. devs-core's `kernel::verdict` explains how.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};

use crate::ports::Direction;
use crate::runtime::Runtime;
use crate::tokens::{leaves, name};

pub(crate) struct Requirement {
    /// A constant `bool`.
    pub holds: TokenStream,
    pub otherwise: String,
}

/// The item `type alias<T> = T`, which underlines `culprit` at the first of `requirements` that
/// fails.
pub(crate) fn alias(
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

/// An item, and `ports` by way of it, unless `port` is only among the second of `names`. The compiler
/// reports a port that is in neither, with the nearest name.
pub(crate) fn facing(
    ports: TokenStream,
    port: &Ident,
    gate: &Ident,
    [wanted, other]: [TokenStream; 2],
    otherwise: String,
    rt: &Runtime,
) -> (TokenStream, TokenStream) {
    let name = name(port);
    let holds = quote!(#wanted.contain(#name) || !#other.contain(#name));
    (
        alias(gate, [Requirement { holds, otherwise }], port, rt),
        quote!(#rt::identity::<#gate<_>>(#ports)),
    )
}

/// The name for such an item at a port that would be a component's in `direction`. The two ends of
/// an arrow thus differ.
pub(crate) fn if_facing(direction: Direction) -> Ident {
    format_ident!("__If{}", direction.plural())
}
