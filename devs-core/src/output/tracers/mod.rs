//! The tracers that need no other crate.

mod filter;
mod protocol;
mod text;

pub use filter::Filter;
pub use protocol::ProtocolTracer;
pub use text::TextTracer;
