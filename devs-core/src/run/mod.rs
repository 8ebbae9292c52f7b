//! Running a model: the root coordinator, and what drives, saves or wraps it.

#[cfg(feature = "serde")]
pub mod checkpoint;
#[cfg(any(
    feature = "fit",
    feature = "serde",
    feature = "study",
    all(feature = "blocks", feature = "csv")
))]
pub(crate) mod files;
mod flatten;
#[cfg(feature = "alloc")]
pub(crate) mod inputs;
mod observer;
#[cfg(feature = "realtime")]
pub mod realtime;
mod simulator;
mod start;
mod ta_trend;
#[cfg(feature = "alloc")]
pub mod testing;
#[cfg(feature = "serde")]
mod timestamps;
mod tracing;
mod zero_delay;

pub use flatten::{Flat, flatten};
pub use observer::Observer;
pub use simulator::Simulator;
pub use tracing::{Tracing, Untraced};
