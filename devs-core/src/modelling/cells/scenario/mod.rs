//! Scenarios in the JSON layout of Cadmium.

mod document;
mod entry;
mod error;
mod file;
mod json;
mod lattice;
mod neighbourhood;
mod space;
mod views;

pub use error::ScenarioError;
pub use file::ScenarioFile;
pub use views::{ScenarioCell, ScenarioEdge};
