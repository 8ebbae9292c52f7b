//! Generates `impl Coupled`, through which the coordinator reaches the components.
//!
//! `model` puts the items together. `route` takes each message from its port and finds the arrows
//! that match it, `delivery` follows one arrow, and `structure` does the same for a statement.

mod delivery;
mod message;
mod migration;
mod model;
mod route;
mod scope;
mod select;
mod structure;
mod table;
mod type_checks;

pub(super) use model::{model, thread_bounds};
pub(super) use select::component_enum;
