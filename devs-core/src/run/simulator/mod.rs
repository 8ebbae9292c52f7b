//! The [`Simulator`]: a root coordinator with its observer and tracer.

#[cfg(feature = "serde")]
mod resume;
mod root;
#[cfg(feature = "random")]
mod shuffled;
mod steps;
mod traced;

pub use root::Simulator;
