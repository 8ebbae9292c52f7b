//! Teaches interchangeable parts: a network of mixed nodes. See `src/neurons.rs`.

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use devs_core::Simulator;
use devs_core::trace::TextTracer;
use devs_examples::neurons::Network;

/// Prints the trace of a network of six nodes through time 20.
#[derive(Parser)]
struct Options {
    /// A table with the columns `from`, `to` and `weight`
    #[arg(long, value_name = "FILE")]
    #[arg(default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/data/edges.csv"))]
    edges: PathBuf,
}

fn run(options: &Options) -> Result<(), Box<dyn Error>> {
    let sim = Simulator::parallel(Network::read(&options.edges)?)?;
    Ok(sim.trace(TextTracer::stdout()).run_until(20.0)?)
}

fn main() -> ExitCode {
    let outcome = run(&Options::parse()).inspect_err(|error| eprintln!("error: {error}"));
    if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
