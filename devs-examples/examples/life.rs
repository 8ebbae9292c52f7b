//! Teaches a cell space: a glider returns home on a torus. See `src/life.rs`.

use std::process::ExitCode;

use devs_core::cli::Cli;
use devs_examples::life::{glider, picture};

fn main() -> ExitCode {
    Cli::parallel()
        .until(40.0)
        .results(|board, out| write!(out, "{}", picture(board)))
        .run(glider(10))
}
