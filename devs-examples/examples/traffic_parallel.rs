//! Teaches Parallel DEVS: the light and the policeman again. See `src/traffic/parallel.rs`.

use std::process::ExitCode;

use devs_core::cli::Cli;
use devs_examples::traffic::parallel::System;

fn main() -> ExitCode {
    Cli::parallel().until(800.0).run(System::with_break(20.0))
}
