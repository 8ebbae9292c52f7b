//! Whole jobs, done with the layers below: a fit, a study, a search, and a program around one run.

#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "explore")]
pub mod explore;
#[cfg(feature = "fit")]
pub mod fit;
#[cfg(feature = "study")]
pub mod study;
