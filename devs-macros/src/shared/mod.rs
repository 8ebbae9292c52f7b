//! What several macros need. Nothing here imports from a macro.

pub(crate) mod attributes;
pub(crate) mod cfg;
pub(crate) mod clauses;
pub(crate) mod clock_use;
pub(crate) mod errors;
pub(crate) mod flow;
pub(crate) mod generics;
pub(crate) mod invocation;
pub(crate) mod output;
pub(crate) mod ports;
pub(crate) mod quantities;
pub(crate) mod runtime;
pub(crate) mod signature;
pub(crate) mod tokens;
pub(crate) mod type_checks;
