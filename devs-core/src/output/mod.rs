//! What a run and a model look like to people and to other programs.

#[cfg(feature = "diagram")]
pub mod diagram;
#[cfg(any(feature = "csv", feature = "jsonl", feature = "vcd"))]
pub mod export;
#[cfg(any(feature = "report", feature = "study"))]
pub(crate) mod html;
mod mermaid;
#[cfg(any(feature = "fit", feature = "study"))]
pub(crate) mod plot;
#[cfg(all(feature = "blocks", feature = "csv"))]
mod records;
#[cfg(feature = "report")]
pub mod report;
#[cfg(any(feature = "csv", feature = "study"))]
pub(crate) mod spreadsheet;
pub(crate) mod tracers;
