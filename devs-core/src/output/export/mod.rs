//! Traces for other programs to read.
//!
#![doc = include_str!("../../../reference/links.md")]
#![doc = include_str!("../../../reference/formats.md")]

#[cfg(any(feature = "csv", feature = "vcd"))]
mod changes;
#[cfg(feature = "csv")]
mod csv;
#[cfg(feature = "jsonl")]
mod jsonl;
#[cfg(feature = "csv")]
mod quantities;
#[cfg(any(feature = "csv", feature = "jsonl"))]
pub(crate) mod row;
#[cfg(feature = "vcd")]
mod timescale;
#[cfg(feature = "vcd")]
mod vcd;

#[cfg(feature = "jsonl")]
pub use self::jsonl::JsonlTracer;
#[cfg(feature = "csv")]
pub use self::{csv::CsvTracer, quantities::QuantityTracer};
#[cfg(feature = "vcd")]
pub use self::{timescale::Timescale, vcd::VcdTracer};
