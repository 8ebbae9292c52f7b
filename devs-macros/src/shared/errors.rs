//! Gathers mistakes, so that independent ones are reported together.

use std::fmt::Display;

use proc_macro2::{Delimiter, Group, Span, TokenStream};
use quote::ToTokens;
use syn::parse::{Parse, ParseStream, Parser};

#[derive(Default)]
pub(crate) struct Errors(Vec<syn::Error>);

impl Errors {
    pub(crate) fn add(&mut self, tokens: impl ToTokens, message: impl Display) {
        self.0.push(syn::Error::new_spanned(tokens, message));
    }

    /// The value, or `None` with the error noted.
    pub(crate) fn keep<T>(&mut self, result: syn::Result<T>) -> Option<T> {
        result.map_err(|error| self.0.push(error)).ok()
    }

    /// Parses `tokens`. If they end too soon, the error lies on the last of them and not on the
    /// whole macro call.
    pub(crate) fn parse<T: Parse>(&mut self, tokens: TokenStream) -> Option<T> {
        let last = tokens.clone().into_iter().last();
        let mut scope = Group::new(Delimiter::Parenthesis, tokens);
        scope.set_span(last.map_or(Span::call_site(), |token| token.span()));
        let parser = |input: ParseStream| {
            let content;
            syn::parenthesized!(content in input);
            content.parse()
        };
        self.keep(parser.parse2(scope.into_token_stream()))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }
}

/// The errors in the order of the source, whichever stage found them.
impl ToTokens for Errors {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let mut errors: Vec<_> = self.0.iter().collect();
        errors.sort_by_key(|error| error.span().start());
        tokens.extend(errors.into_iter().map(syn::Error::to_compile_error));
    }
}

/// The one of `known` that `name` is likely a slip for.
pub(crate) fn nearest<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    let tolerance = if name.len() > 4 { 2 } else { 1 };
    let name = name.to_lowercase();
    let distance = |known: &S| strsim::osa_distance(&name, &known.as_ref().to_lowercase());
    known.into_iter().filter(|known| distance(known) <= tolerance).min_by_key(distance)
}

/// What to write in place of `name`: the nearest of `known`, or else all of them.
pub(crate) fn advice<S: AsRef<str>>(
    name: &str,
    plural: &str,
    known: impl IntoIterator<Item = S>,
) -> String {
    let known: Vec<S> = known.into_iter().collect();
    match nearest(name, &known) {
        Some(near) => format!("did you mean `{}`?", near.as_ref()),
        None if known.is_empty() => format!("this model has no {plural}"),
        None => format!("the {plural} are {}", listing(&known)),
    }
}

/// `a`, `b` and `c`.
pub(crate) fn listing<S: AsRef<str>>(names: &[S]) -> String {
    const MOST: usize = 9;
    let mut items: Vec<_> =
        names.iter().take(MOST).map(|name| format!("`{}`", name.as_ref())).collect();
    if names.len() > MOST {
        items.push(format!("{} more", names.len() - MOST));
    }
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
