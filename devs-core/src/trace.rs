//! Watching a run, event by event.
//!
//! Hand a [`Tracer`] to [`Simulator::trace`](crate::Simulator::trace). A simulator without one
//! contains no tracing code.

pub use crate::base::{FormalismKind, TraceError};
pub use crate::event::{
    Bags, Candidates, Event, EventKind, PortBag, Quantities, Quantity, State, Tracer,
    TransitionKind,
};
#[cfg(feature = "std")]
pub use crate::output::tracers::{Filter, ProtocolTracer, TextTracer};
