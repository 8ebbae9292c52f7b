//! What can go wrong while a model runs.

mod cause;
mod kind;
mod located;
mod trace;

pub(crate) use cause::{Cause, Participants, Stall};
pub use kind::ErrorKind;
pub use located::Error;
pub(crate) use located::Result;
pub use trace::TraceError;
