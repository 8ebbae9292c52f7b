//! Generates `impl Coupled`, through which the coordinator reaches the components.
//!
//! `model` puts the items together. `route` takes each message from its port and finds the arrows
//! that match it, `delivery` follows one arrow, and `structure` does the same for a statement. `link` has the
//! two halves of an arrow that goes `via` a link, and `partition` what a run needs to split the model.

mod delivery;
mod link;
mod message;
mod migration;
mod model;
mod partition;
mod route;
mod scope;
mod select;
mod structure;
mod table;
mod type_checks;

pub(super) use link::add_arrivals;
pub(super) use model::{model, thread_bounds};
pub(super) use select::component_enum;
