//! Pictures of a model, from its constant tables.
//!
//! ```
//! # use devs_core::prelude::*;
//! # #[atomic] #[derive(Debug)] enum Light { #[ta(1)] #[internal(Off)] On, Off }
//! let diagram = devs_core::diagram::Diagram::of(Light::info());
//! assert!(diagram.dot().starts_with("digraph"));
//! ```

mod coupled;
mod dot;
mod flow;
mod graph;
#[cfg(feature = "report")]
mod layout;
mod mermaid;
mod source;
mod states;
#[cfg(feature = "report")]
mod svg;

pub use source::Diagram;
