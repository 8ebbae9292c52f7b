//! Teaches coupling under Classic DEVS: a light and a policeman. See `src/traffic/classic.rs`.

use std::process::ExitCode;

use devs_core::cli::Cli;
use devs_examples::traffic::classic::System;

fn main() -> ExitCode {
    Cli::classic().until(4000.0).checkpoints().run(System::default())
}
