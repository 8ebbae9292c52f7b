//! Teaches timeouts and exact time: a protocol over lossy channels. See `src/alternating_bit.rs`.

use std::process::ExitCode;

use devs_core::cli::Cli;
use devs_examples::alternating_bit::{Protocol, Settings};

fn main() -> ExitCode {
    Cli::parallel().run(Protocol::new(Settings::default()))
}
