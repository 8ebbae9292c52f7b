//! Teaches a large cell space: a forest fire, filmed as `fire.gif`. Build it with `--release`. See
//! `src/fire.rs`.

use std::process::ExitCode;

use devs_core::cli::Cli;
use devs_core::random::Streams;
use devs_examples::fire::Forest;

/// Simulates a forest fire, and films it as fire.gif
#[derive(clap::Args)]
struct Flags {
    /// How many cells lie along each side
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = clap::value_parser!(u16).range(8..=3000))]
    side: u16,
}

fn main() -> ExitCode {
    Cli::parallel()
        .map("fire.gif")
        .results(|forest: &Forest, out| {
            writeln!(out, "{} of {} patches burnt", forest.burnt(), forest.land.cells().len())
        })
        .run_with(|Flags { side }| Ok(Forest::new(side.into(), &Streams::new(1, 0))))
}
