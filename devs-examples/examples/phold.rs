//! Teaches one run on many cores: every `--workers`, and `mpirun` with `--features mpi`, prints the same line. See
//! `src/phold.rs`.

use std::process::ExitCode;

use devs_core::cli::Cli;
use devs_core::random::Streams;
use devs_examples::phold::{Phold, total};

/// Runs PHOLD, and prints its number of events and a digest of all nodes
#[derive(clap::Args)]
struct Flags {
    /// How many nodes there are
    #[arg(long, value_name = "N", default_value_t = 1024)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000_000))]
    nodes: u32,
    /// The seed of the nodes' streams
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> ExitCode {
    Cli::parallel()
        .until(10.0)
        .workers()
        .checkpoints()
        .gathered_results(
            |phold: &Phold| &phold.nodes,
            |node| (node.events, node.digest),
            |nodes, out| {
                let (events, digest) = total(&nodes);
                writeln!(out, "events {events} digest {digest:016x}")
            },
        )
        .run_with(|Flags { nodes, seed }| Ok(Phold::new(nodes, Streams::new(seed, 0))))
}
