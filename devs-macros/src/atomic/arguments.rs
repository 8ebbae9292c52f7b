//! What stands between the parentheses of `#[atomic(...)]`.

use syn::parse::{Parse, ParseStream};
use syn::{Generics, Token, Type};

use crate::runtime::Runtime;
use crate::signature::Subject;
use crate::tokens::bare_type;

syn::custom_keyword!(manual);

#[derive(Default)]
pub(super) struct Arguments {
    /// The struct that holds the enum in its field `state`.
    pub host: Option<Subject>,
    pub manual: bool,
    pub rt: Runtime,
}

impl Parse for Arguments {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let mut arguments = Self::default();
        while !input.is_empty() {
            if Runtime::is_next(input) {
                arguments.rt = Runtime::parse(input)?;
            } else if input.parse::<Option<manual>>()?.is_some() {
                arguments.manual = true;
            } else if input.peek(Token![impl]) && arguments.host.is_none() {
                arguments.host = Some(parse_host(input)?);
            } else {
                return Err(input.error("expected `impl Host`, `manual` or `crate = path`"));
            }
            if !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
        }
        Ok(arguments)
    }
}

/// `impl<T> Host<T> where T: Bound`
fn parse_host(input: ParseStream) -> syn::Result<Subject> {
    input.parse::<Token![impl]>()?;
    let mut generics: Generics = input.parse()?;
    let ty: Type = input.parse()?;
    let Type::Path(path) = bare_type(&ty) else {
        return Err(syn::Error::new_spanned(
            ty,
            "expected the struct that holds the enum in its field `state`",
        ));
    };
    let last = path.path.segments.last().ok_or_else(|| input.error("expected a struct"))?;
    let ident = last.ident.clone();
    if input.parse::<Option<Token![where]>>()?.is_some() {
        loop {
            generics.make_where_clause().predicates.push(input.parse()?);
            // A comma parts the predicates, and also the last of them from `crate = path`.
            let ahead = input.fork();
            if ahead.parse::<Token![,]>().is_err() || ahead.is_empty() || Runtime::is_next(&ahead) {
                break;
            }
            input.parse::<Token![,]>()?;
        }
    }
    Ok(Subject { ident, ty, generics, is_item: false })
}
