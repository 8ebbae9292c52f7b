//! Traces for other programs to read. Each streams, in memory that does not grow with the run.
//!
//! JSON Lines and CSV have the same rows:
//!
//! | Column | Holds |
//! |---|---|
//! | `time` | The simulated time. |
//! | `step` | The number of the step, from 1, and 0 for the states at the start. |
//! | `model` | The path. A coupled model has rows for the messages on its own ports. |
//! | `event` | `initial`, `internal`, `external` or `confluent` for a state; `input` or `output` for one message; `removed` for a member of a pool. |
//! | `port` | The port of a message. |
//! | `value` | The `Debug` text of the state or message. |
//! | `next` | The deadline of a state, unless it is passive. |

#[cfg(feature = "csv")]
mod csv;
#[cfg(feature = "jsonl")]
mod jsonl;
#[cfg(any(feature = "csv", feature = "jsonl"))]
pub(crate) mod row;
#[cfg(feature = "vcd")]
mod timescale;
#[cfg(feature = "vcd")]
mod vcd;

#[cfg(feature = "csv")]
pub use self::csv::CsvTracer;
#[cfg(feature = "jsonl")]
pub use self::jsonl::JsonTracer;
#[cfg(feature = "vcd")]
pub use self::{timescale::Timescale, vcd::VcdTracer};
