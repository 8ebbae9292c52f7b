//! Questions that only the type checker can answer. devs-core's `kernel::type_checks` explains how.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::Type;

use super::ports::Direction;
use super::runtime::Runtime;
use super::tokens::{bare_type, leaves, name};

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
        let rt = rt.at(start);
        let arguments = quote_spanned!(end=> (#holds, #otherwise));
        quote_spanned!(start=> #rt::require #arguments)
    });
    quote!(type #alias<__T> = #rt::Checked<{ use #rt::Otherwise as _; #(#calls)&&* }, __T>;)
}

/// A type check, and an expression whose type depends on it. If the check fails, the compiler says
/// nothing more about code that uses the expression.
pub(crate) struct Checked {
    /// The items that make the check. They must be in scope where the expression is used.
    pub check: TokenStream,
    pub value: TokenStream,
}

impl Checked {
    /// For a value that cannot be checked, or need not be.
    pub(crate) fn unchecked(value: TokenStream) -> Self {
        Self { check: TokenStream::new(), value }
    }
}

/// Checks that `port` is not only among the `other` names, and gives `ports`. The compiler reports a
/// port that is in neither list, with the nearest name.
pub(crate) fn direction(
    ports: TokenStream,
    port: &Ident,
    gate: &Ident,
    [wanted, other]: [TokenStream; 2],
    otherwise: String,
    rt: &Runtime,
) -> Checked {
    let name = name(port);
    let holds = quote!(#wanted.contain(#name) || !#other.contain(#name));
    Checked {
        check: alias(gate, [Requirement { holds, otherwise }], port, rt),
        value: quote!(#rt::identity::<#gate<_>>(#ports)),
    }
}

/// The name of the alias that checks the direction of a port, which would be a component's port in
/// `direction`. The two ends of an arrow thus get different names.
pub(crate) fn direction_alias(direction: Direction) -> Ident {
    format_ident!("__If{}", direction.plural())
}

/// The name of the alias that checks the component or variant at `position`.
pub(crate) fn model_alias(position: usize) -> Ident {
    format_ident!("__IfModel{position}")
}

/// A requirement that `model` is one, if it has generic arguments. A generic model with an unmet bound is
/// no model either, and only the compiler can name that bound, so this one fails in the compiler's words.
pub(crate) fn bounds_hold(model: &Type, rt: &Runtime) -> Option<Requirement> {
    let Type::Path(path) = bare_type(model) else { return None };
    let has_arguments = !path.path.segments.last()?.arguments.is_none();
    let holds = quote!(#rt::require_component::<#model>());
    has_arguments.then(|| Requirement { holds, otherwise: String::new() })
}
