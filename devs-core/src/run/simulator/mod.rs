//! The [`Simulator`]: a root coordinator with its observer and tracer.

#[cfg(feature = "serde")]
mod resume;
mod root;
mod steps;

pub use root::Simulator;
