//! Teaches states, ta and δint: a light that cycles. See `src/traffic/autonomous.rs`.

use std::process::ExitCode;

use devs_core::cli::Cli;
use devs_examples::traffic::autonomous::Light;

fn main() -> ExitCode {
    Cli::classic().until(240.0).run(Light::default())
}
