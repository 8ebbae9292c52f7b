//! Processes as an atomic model.

mod atomic;
mod process_model;
mod processes;
#[cfg(feature = "serde")]
mod stored;
mod view;

pub use process_model::{ProcessModel, Processes, StockName};
