//! Generic parameters for the items that we add.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{GenericParam, Generics, Ident, Type, TypeParamBound, WherePredicate, parse_quote};

use super::runtime::Runtime;
use super::tokens::{leaves, mention};

/// Whether `tokens` name `parameter`.
fn uses(tokens: impl ToTokens, parameter: &GenericParam) -> bool {
    let (wanted, is_lifetime) = match parameter {
        GenericParam::Lifetime(parameter) => (&parameter.lifetime.ident, true),
        GenericParam::Type(parameter) => (&parameter.ident, false),
        GenericParam::Const(parameter) => (&parameter.ident, false),
    };
    let mut after_tick = false;
    leaves(tokens).iter().any(|token| {
        let found = matches!(token, TokenTree::Ident(ident) if ident == wanted)
            && after_tick == is_lifetime;
        after_tick = matches!(token, TokenTree::Punct(punct) if punct.as_char() == '\'');
        found
    })
}

pub(crate) fn uses_any(tokens: impl ToTokens, generics: &Generics) -> bool {
    generics.params.iter().any(|parameter| uses(&tokens, parameter))
}

/// The parameters of `generics` that `tokens` use, with the bounds that speak of no others.
///
/// Where `tokens` project from a parameter, as in `D::Item`, all of its bounds are needed, and so
/// are the parameters that those bounds use.
pub(crate) fn used_by(tokens: &TokenStream, generics: &Generics) -> Generics {
    let mut needed = tokens.clone();
    for parameter in generics.type_params().filter(|parameter| projects(tokens, &parameter.ident)) {
        parameter.bounds.to_tokens(&mut needed);
        for predicate in generics.where_clause.iter().flat_map(|clause| &clause.predicates) {
            if let WherePredicate::Type(predicate) = predicate
                && matches!(&predicate.bounded_ty, Type::Path(ty) if ty.path.is_ident(&parameter.ident))
            {
                predicate.bounds.to_tokens(&mut needed);
            }
        }
    }
    let (kept, dropped): (Vec<_>, Vec<_>) =
        generics.params.iter().cloned().partition(|parameter| uses(&needed, parameter));
    if kept.is_empty() {
        return Generics::default();
    }
    let stands = |tokens: &dyn ToTokens| {
        let mentions_self = mention(tokens, "Self").is_some();
        !mentions_self && !dropped.iter().any(|parameter| uses(tokens, parameter))
    };
    let standing = |bounds: &mut syn::punctuated::Punctuated<TypeParamBound, _>| {
        *bounds = bounds.iter().filter(|bound| stands(bound)).cloned().collect();
    };
    let mut subset = Generics { lt_token: Some(Default::default()), ..Generics::default() };
    for mut parameter in kept {
        match &mut parameter {
            GenericParam::Lifetime(parameter) => {
                parameter.bounds =
                    parameter.bounds.iter().filter(|bound| stands(bound)).cloned().collect();
            }
            GenericParam::Type(parameter) => {
                parameter.default = None;
                standing(&mut parameter.bounds);
            }
            GenericParam::Const(parameter) => parameter.default = None,
        }
        subset.params.push(parameter);
    }
    for mut predicate in generics.where_clause.iter().flat_map(|clause| clause.predicates.clone()) {
        if let WherePredicate::Type(predicate) = &mut predicate {
            standing(&mut predicate.bounds);
        }
        if stands(&predicate) {
            subset.make_where_clause().predicates.push(predicate);
        }
    }
    subset
}

fn projects(tokens: &TokenStream, parameter: &Ident) -> bool {
    leaves(tokens).windows(2).any(|pair| match pair {
        [TokenTree::Ident(ident), TokenTree::Punct(punct)] => {
            ident == parameter && punct.as_char() == ':'
        }
        [TokenTree::Ident(ident), TokenTree::Ident(keyword)] => {
            ident == parameter && keyword == "as"
        }
        _ => false,
    })
}

/// A type of no size that uses every parameter, and leaves `Send` and `Sync` alone.
pub(crate) fn marker(generics: &Generics, rt: &Runtime) -> TokenStream {
    let lifetimes = generics.lifetimes().map(|parameter| &parameter.lifetime);
    let types = generics.type_params().map(|parameter| &parameter.ident);
    quote!(#rt::PhantomData<fn() -> (#(&#lifetimes (),)* #(*const #types,)*)>)
}

/// Spells out `Self`, for types that are copied into an item other than the model.
pub(crate) struct ReplaceSelf<'a>(pub &'a Type);

impl VisitMut for ReplaceSelf<'_> {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        match ty {
            Type::Path(path) if path.path.is_ident("Self") => *ty = self.0.clone(),
            _ => visit_mut::visit_type_mut(self, ty),
        }
    }

    fn visit_expr_path_mut(&mut self, expr: &mut syn::ExprPath) {
        let mut segments = expr.path.segments.iter();
        if expr.path.segments.len() > 1
            && segments.next().is_some_and(|first| first.ident == "Self")
        {
            let model = self.0;
            *expr = parse_quote!(<#model> #(::#segments)*);
        }
    }
}
