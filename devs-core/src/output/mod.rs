//! What a run and a model look like to people and to other programs.

#[cfg(feature = "diagram")]
pub mod diagram;
#[cfg(any(feature = "csv", feature = "jsonl", feature = "vcd"))]
pub mod export;
mod mermaid;
#[cfg(feature = "report")]
pub mod report;
#[cfg(any(feature = "csv", feature = "study"))]
pub(crate) mod spreadsheet;
pub(crate) mod tracers;
