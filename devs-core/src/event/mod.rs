//! The events of a run, and the trait that listens to them.

mod kinds;
mod tracer;
mod views;

pub use kinds::{Event, EventKind, TransitionKind};
pub use tracer::Tracer;
pub use views::{Bags, Candidates, PortBag, State};
