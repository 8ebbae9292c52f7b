//! Teaches interchangeable parts: a network of mixed nodes. See `src/neurons.rs`.

use std::path::PathBuf;
use std::process::ExitCode;

use devs_core::cli::Cli;
use devs_examples::neurons::Network;

/// Simulates a network of six nodes
#[derive(clap::Args)]
struct Flags {
    /// A table with the columns `from`, `to` and `weight`
    #[arg(long, value_name = "FILE")]
    #[arg(default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/data/edges.csv"))]
    edges: PathBuf,
}

fn main() -> ExitCode {
    Cli::parallel().until(20.0).run_with(|flags: Flags| Ok(Network::read(&flags.edges)?))
}
