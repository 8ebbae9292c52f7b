//! Runs that keep pace with the wall clock.
//!
#![doc = include_str!("../../../reference/links.md")]
#![doc = include_str!("../../../reference/real-time.md")]

mod clock;
mod outcome;
mod pacer;
#[cfg(feature = "std")]
mod system;

pub use clock::{Signal, WallClock};
pub use outcome::{Ending, Lateness, PaceError};
pub use pacer::Pacer;
#[cfg(feature = "std")]
pub use system::{Disconnected, Handle, SystemClock};
