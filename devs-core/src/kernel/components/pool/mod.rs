//! Dynamic structure: a collection whose members come and go.

mod members;
mod part;
mod slot_engine;

pub use members::{Key, Pool};
pub(crate) use part::PoolPart;
