//! The events of a run, and the trait that listens to them.

mod erased;
mod kinds;
mod note;
mod quantities;
#[cfg(any(feature = "partition", feature = "report"))]
mod snapshot;
mod tracer;
mod view;

pub use erased::{Bags, Candidates, PortBag, State};
pub use kinds::{Event, EventKind, TransitionKind};
pub(crate) use note::Note;
#[cfg(any(feature = "continuous", feature = "csv", feature = "report", feature = "vcd"))]
pub(crate) use quantities::Course;
pub use quantities::{Quantities, Quantity};
#[cfg(any(feature = "partition", feature = "report"))]
pub(crate) use snapshot::Snapshot;
pub use tracer::Tracer;
#[cfg(feature = "alloc")]
pub(crate) use view::Activity;
#[cfg(feature = "alloc")]
pub use view::Shape;
pub(crate) use view::View;
