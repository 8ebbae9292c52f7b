//! Closure under coupling: any model as an atomic one.

mod atomic;
mod engine;
mod flat;
mod lock;
mod resultant;
#[cfg(feature = "serde")]
mod resume;

pub use flat::{Flat, flatten};
