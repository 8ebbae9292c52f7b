//! Running a model: the root coordinator, and what drives, saves or wraps it.

#[cfg(feature = "serde")]
pub mod checkpoint;
#[cfg(any(
    feature = "explore",
    feature = "fit",
    feature = "report",
    feature = "serde",
    feature = "study",
    all(feature = "blocks", feature = "csv")
))]
pub(crate) mod files;
mod flatten;
#[cfg(feature = "alloc")]
pub(crate) mod inputs;
mod observer;
#[cfg(feature = "partition")]
#[allow(missing_docs, reason = "most is public only so that generated code can reach it")]
pub(crate) mod partition;
#[cfg(feature = "realtime")]
pub mod realtime;
#[cfg(feature = "explore")]
pub(crate) mod script;
#[cfg(feature = "random")]
mod shuffle;
mod simulator;
pub(crate) mod start;
mod ta_trend;
#[cfg(feature = "alloc")]
pub mod testing;
#[cfg(feature = "serde")]
pub(crate) mod timestamps;
mod tracing;
pub(crate) mod zero_delay;

pub use flatten::{Flat, flatten};
pub use observer::Observer;
#[cfg(feature = "random")]
pub use shuffle::{Shuffle, Shuffled};
pub use simulator::Simulator;
pub use tracing::{Tracing, Untraced};
