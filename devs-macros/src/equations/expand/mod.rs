//! Generates the two traits of a system, and the struct of its values.

mod model;
mod scope;
mod system;

pub(super) use model::{model, values_struct};
