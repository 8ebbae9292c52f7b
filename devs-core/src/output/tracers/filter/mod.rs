//! A part of a trace.

mod pattern;
mod tracer;

pub use tracer::Filter;
