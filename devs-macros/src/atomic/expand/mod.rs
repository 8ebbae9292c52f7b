//! Generates `impl Atomic` and `impl Model` from the rules.

mod clock_use;
mod external;
mod failure;
mod internal;
mod method;
mod model;
mod quantities;
mod statistics;
mod table;

pub(super) use model::{default, model};
