//! The macros of `devs-core`. Depend on that crate, which re-exports and documents them.

mod atomic;
mod attributes;
mod cfg;
mod clauses;
mod coupled;
mod errors;
mod flow;
mod generics;
mod interface;
mod one_of;
mod ports;
mod runtime;
mod signature;
mod tokens;
mod verdict;

use proc_macro::TokenStream;

#[allow(missing_docs, reason = "documented where devs-core re-exports it")]
#[proc_macro_attribute]
pub fn atomic(arguments: TokenStream, item: TokenStream) -> TokenStream {
    atomic::expand(arguments.into(), item.into()).into()
}

#[allow(missing_docs, reason = "documented where devs-core re-exports it")]
#[proc_macro]
pub fn coupled(input: TokenStream) -> TokenStream {
    coupled::expand(input.into()).into()
}

#[allow(missing_docs, reason = "documented where devs-core re-exports it")]
#[proc_macro_attribute]
pub fn interface(arguments: TokenStream, item: TokenStream) -> TokenStream {
    interface::expand(arguments.into(), item.into()).into()
}

#[allow(missing_docs, reason = "documented where devs-core re-exports it")]
#[proc_macro_attribute]
pub fn one_of(arguments: TokenStream, item: TokenStream) -> TokenStream {
    one_of::expand(arguments.into(), item.into()).into()
}

#[cfg(test)]
mod mutation;
