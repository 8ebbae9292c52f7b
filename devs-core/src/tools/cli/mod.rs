//! A command line for any model.
//!
//! ```no_run
//! # use devs_core::prelude::*;
//! # #[atomic] #[derive(Debug)] enum Light { #[ta(1)] #[internal(Off)] On, Off }
//! use devs_core::cli::Cli;
//!
//! fn main() -> std::process::ExitCode {
//!     Cli::classic().until(4000.0).run(Light::On)
//! }
//! ```
//!
//! `--help` lists the flags. The exit status is 0 after a run, or a closed pipe; 1 after an error or
//! a panic in the model, or an error in a file; 2 for wrong flags; and 130 after Ctrl-C.

mod draw;
mod driver;
mod failure;
mod files;
mod options;
mod program;
mod progress;
mod session;

/// The version of clap whose `Args` [`Cli::run_with`] takes.
pub use clap;
pub use program::Cli;
