//! The input of a macro that takes a struct and what follows it.

use proc_macro2::TokenStream;
use syn::parse::{Parse, ParseStream};
use syn::{ItemStruct, Token};

use super::runtime::Runtime;

pub(crate) struct Invocation {
    pub rt: Runtime,
    pub item: ItemStruct,
    /// It is read later, so that the struct survives a mistake in it.
    pub rest: TokenStream,
}

impl Parse for Invocation {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let mut rt = Runtime::default();
        if Runtime::is_next(input) {
            rt = Runtime::parse(input)?;
            input.parse::<Token![;]>()?;
        }
        Ok(Self { rt, item: input.parse()?, rest: input.parse()? })
    }
}
