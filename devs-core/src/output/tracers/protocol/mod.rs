//! The abstract simulator's messages, as the events of a run show them.

mod line;
mod mermaid;
mod tracer;

pub use tracer::ProtocolTracer;
