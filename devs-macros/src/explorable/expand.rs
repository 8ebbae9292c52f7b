//! The `impl`, which describes the variant and then each of its fields.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::{Generics, Ident, TypePath, WherePredicate, parse_quote};

use super::syntax::{Field, Item, Role, Variant};
use crate::shared::generics::uses_any;
use crate::shared::runtime::Runtime;
use crate::shared::tokens::{local, ours_at};

pub(super) fn implementation(item: &Item) -> TokenStream {
    let Item { rt, ident, variants, .. } = item;
    let state = local("state");
    let arms = (0_u32..).zip(variants).map(|(index, Variant { ident, fields })| {
        let path = ident.as_ref().map_or(quote!(Self), |variant| quote!(Self::#variant));
        let tag = (variants.len() > 1).then(|| quote!(#rt::Explorable::describe(&#index, #state);));
        let members = fields.iter().map(|field| &field.member);
        let bindings =
            Vec::from_iter((0..fields.len()).map(|index| local(&format!("field{index}"))));
        let statements =
            fields.iter().zip(&bindings).map(|(field, value)| describe(field, value, &state, rt));
        quote!(#path { #(#members: ref #bindings,)* .. } => { #tag #(#statements;)* })
    });

    let mut generics = item.generics.clone();
    let fields = variants.iter().flat_map(|variant| &variant.fields);
    generics
        .make_where_clause()
        .predicates
        .extend(fields.flat_map(|field| bounds(field, &item.generics, rt)));
    let (parameters, arguments, bounds) = generics.split_for_impl();
    quote! {
        #[automatically_derived]
        impl #parameters #rt::Explorable for #ident #arguments #bounds {
            #[inline]
            fn describe(&self, #state: &mut #rt::StateVector) {
                let _ = &#state;
                match *self { #(#arms)* }
            }
        }
    }
}

fn describe(field: &Field, value: &Ident, state: &Ident, rt: &Runtime) -> TokenStream {
    // A type that lacks the trait is then reported at its field.
    let span = ours_at(field.ty.span());
    let rt = rt.at(span);
    let mut value = value.clone();
    value.set_span(value.span().located_at(span));
    let plain = quote_spanned!(span=> #rt::Explorable::describe(#value, #state));
    match field.role {
        Role::Plain => plain,
        Role::Skipped => TokenStream::new(),
        Role::Statistic => quote!(#state.statistic(|#state| #plain)),
        Role::Instant => quote_spanned!(span=> #rt::Instants::describe_instants(#value, #state)),
        Role::Hashed => quote_spanned!(span=> #state.hashed(#value)),
    }
}

/// What a field needs of the type's parameters. A bound on the type of the field itself would go round in
/// circles in a recursive type.
fn bounds(field: &Field, generics: &Generics, rt: &Runtime) -> Vec<WherePredicate> {
    let ty = &field.ty;
    match field.role {
        _ if !uses_any(ty, generics) => Vec::new(),
        Role::Instant => vec![parse_quote!(#ty: #rt::Instants)],
        Role::Hashed => vec![parse_quote!(#ty: #rt::Hash)],
        Role::Plain | Role::Statistic | Role::Skipped => {
            let mut parameters = Parameters { generics, found: Vec::new() };
            parameters.visit_type(ty);
            parameters.found.iter().map(|path| parse_quote!(#path: #rt::Explorable)).collect()
        }
    }
}

/// Finds the parameters in a type, as `J`, and their associated types, as `R::State`.
struct Parameters<'a> {
    generics: &'a Generics,
    found: Vec<&'a TypePath>,
}

impl<'a> Visit<'a> for Parameters<'a> {
    fn visit_type_path(&mut self, ty: &'a TypePath) {
        let segments = &ty.path.segments;
        let is_parameter =
            |ident: &Ident| self.generics.type_params().any(|parameter| parameter.ident == *ident);
        if ty.qself.is_some() || segments.first().is_some_and(|first| is_parameter(&first.ident)) {
            self.found.push(ty);
        } else if segments.last().is_some_and(|last| last.ident != "PhantomData") {
            syn::visit::visit_type_path(self, ty);
        }
    }
}
