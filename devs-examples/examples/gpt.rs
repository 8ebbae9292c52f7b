//! Teaches hierarchy: a processor in an experimental frame. See `src/gpt.rs`.

use std::process::ExitCode;

use devs_core::cli::Cli;
use devs_examples::gpt::Experiment;

fn main() -> ExitCode {
    Cli::parallel().run(Experiment::new(3.0, 5.0, 20.0))
}
