//! Whole jobs, done with the layers below: a fit, a study, a search, a run on many workers, and a program around one run.

#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "explore")]
pub mod explore;
#[cfg(feature = "fit")]
pub mod fit;
#[cfg(feature = "partition")]
pub mod partition;
#[cfg(feature = "study")]
pub mod study;

#[cfg(any(feature = "explore", feature = "partition", feature = "study"))]
mod panic_message;
