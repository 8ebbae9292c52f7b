#![doc = include_str!("../../../reference/links.md")]
#![doc = include_str!("../../../reference/logs.md")]

mod cell;
mod duration;
mod error;
mod file;
mod instants;
mod layout;
mod log;
mod notation;
mod numbers;
#[cfg(feature = "random")]
mod rates;
mod reading;
mod rows;
mod settings;
mod spelling;
mod table;
mod time_reader;
mod zone;

pub use cell::Cell;
pub use error::{ReadError, Refusal};
pub use log::{Log, read};
#[cfg(feature = "random")]
pub use rates::Cycle;
pub use settings::{DateOrder, Setting};
