//! Reads an interface.

use syn::ItemStruct;
use syn::parse::{Parse, ParseStream};

use super::syntax::{Arguments, Interface};
use crate::shared::errors::Errors;
use crate::shared::runtime::Runtime;
use crate::shared::signature::{Signature, Subject};

impl Parse for Arguments {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let rt = if input.is_empty() { Runtime::default() } else { Runtime::parse(input)? };
        Ok(Self { rt })
    }
}

pub(super) fn parse(mut item: ItemStruct, rt: Runtime, errors: &mut Errors) -> Interface {
    let subject = Subject::of_item(&item.ident, &item.generics);
    let (signature, _) = Signature::take(&mut item.attrs, &[], subject, rt, errors);
    Interface { item, signature }
}
