//! Whole jobs, done with the layers below: a study, and a program around one run.

#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "study")]
pub mod study;
