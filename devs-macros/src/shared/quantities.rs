//! `#[quantities(name = value, ..)]`: the numbers that a model names as worth watching.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Attribute, Expr, Token};

use super::errors::Errors;
use super::runtime::Runtime;
use super::tokens::{local, name, ours_at, receiver};

pub(crate) struct Quantity {
    pub ident: Ident,
    pub value: Expr,
}

impl Parse for Quantity {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        if !(input.peek(syn::Ident) && input.peek2(Token![=])) {
            return Err(
                input.error("expected a name and a value, as in `waiting = self.line.len()`")
            );
        }
        let ident = input.parse()?;
        input.parse::<Token![=]>()?;
        Ok(Self { ident, value: input.parse()? })
    }
}

/// The modeller's code in it.
impl ToTokens for Quantity {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.value.to_tokens(tokens);
    }
}

/// Adds those of `attribute` to `list`.
pub(crate) fn declare(list: &mut Vec<Quantity>, attribute: &Attribute, errors: &mut Errors) {
    let parsed = attribute.parse_args_with(Punctuated::<Quantity, Token![,]>::parse_terminated);
    for quantity in errors.keep(parsed).unwrap_or_default() {
        if list.iter().any(|known| name(&known.ident) == name(&quantity.ident)) {
            errors.add(
                &quantity.ident,
                format!("the quantity `{}` is given twice here; keep one", quantity.ident),
            );
        }
        list.push(quantity);
    }
}

impl Quantity {
    /// The statement that hands it over.
    pub(crate) fn add(&self) -> TokenStream {
        let (quantities, name, value) = (local("quantities"), name(&self.ident), &self.value);
        quote_spanned!(ours_at(value.span())=> #quantities.add(#name, #value);)
    }
}

/// `__quantities`, with this body.
pub(crate) fn method_with(this: &Ident, body: TokenStream, rt: &Runtime) -> TokenStream {
    let (root, quantities) = (&rt.root, local("quantities"));
    quote!(fn __quantities(&#this, #quantities: &mut #root::trace::Quantities<'_>) { #body })
}

/// `__quantities`, unless `list` is empty.
pub(crate) fn method(list: &[Quantity], rt: &Runtime) -> Option<TokenStream> {
    let body = list.iter().map(Quantity::add).collect();
    (!list.is_empty()).then(|| method_with(&receiver(quote!(#(#list)*)), body, rt))
}
