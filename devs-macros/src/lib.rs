//! The macros of `devs-core`. Depend on that crate, which re-exports and documents them.
//!
//! Each macro is a folder with the same four parts. `syntax` is the syntax tree, `parse` reads it
//! from the modeller's tokens, `check` reports mistakes in it, and `expand` generates the code. The
//! folder's `mod.rs` runs them in that order. `process` has a fifth part, `lower`, which turns
//! sequential code into states. `shared` holds what several macros need.

mod atomic;
mod coupled;
mod equations;
mod explorable;
mod interface;
mod one_of;
mod process;
mod shared;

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

#[allow(missing_docs, reason = "documented where devs-core re-exports it")]
#[proc_macro_attribute]
pub fn processes(arguments: TokenStream, item: TokenStream) -> TokenStream {
    process::expand(arguments.into(), item.into()).into()
}

#[allow(missing_docs, reason = "documented where devs-core re-exports it")]
#[proc_macro]
pub fn equations(input: TokenStream) -> TokenStream {
    equations::expand(input.into()).into()
}

/// Describes a value by all its fields. The trait of this name has the attributes.
#[proc_macro_derive(Explorable, attributes(explore))]
pub fn explorable(item: TokenStream) -> TokenStream {
    explorable::expand(item.into()).into()
}

#[cfg(test)]
mod mutation;
