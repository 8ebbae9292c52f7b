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
//! a panic in the model, or an error in a file; 2 for wrong flags; 130 after Ctrl-C; and 143 after
//! SIGTERM. Either signal stops a run between two steps, with its trace, report and checkpoint whole.

mod background;
mod clock;
mod draw;
mod driver;
mod failure;
mod files;
mod flags;
mod input_ports;
mod keyboard;
mod options;
mod pause;
mod program;
mod progress;
mod results;
mod run;
mod session;
mod signals;
mod split;
mod tracers;

/// The version of clap whose `Args` [`Cli::run_with`] takes.
pub use clap;
pub use program::Cli;
