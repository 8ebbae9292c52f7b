//! Teaches λ: a light that says what it shows. See `src/traffic/with_output.rs`.

use std::process::ExitCode;

use devs_core::cli::Cli;
use devs_examples::traffic::with_output::Light;

fn main() -> ExitCode {
    Cli::classic().until(240.0).run(Light::default())
}
