//! What processes share and wait for: resources, stores and levels.

mod level;
mod line;
#[allow(missing_docs, reason = "public only so that generated code can reach it")]
mod places;
mod resource;
mod roster;
#[allow(missing_docs, reason = "public only so that generated code can reach it")]
mod stock;
mod store;

pub use level::Level;
pub use line::Line;
pub use places::{IsResource, PlaceInfo, Resources};
pub use resource::{Preemption, Resource, ShiftEnd};
pub use stock::{Container, Stock};
pub use store::{IsStore, Store};
