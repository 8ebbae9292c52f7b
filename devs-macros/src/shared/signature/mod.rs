//! What every model has: a name, generics, ports and a time base.

mod check;
mod expand;
mod parse;
mod syntax;
mod time;

pub(crate) use syntax::{Signature, Subject};
