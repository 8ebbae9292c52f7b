//! What tells two states of a model apart, when all its runs are searched.

mod standard;
mod vector;

pub use devs_macros::Explorable;
#[cfg(feature = "explore")]
pub(crate) use vector::Detail;
pub(crate) use vector::Serial;
#[cfg(feature = "random")]
pub(crate) use vector::StreamState;
pub use vector::{Explorable, Instants, StateVector};
