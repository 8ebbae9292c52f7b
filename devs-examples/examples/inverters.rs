//! Teaches a large, sparse and stiff system of equations. See `src/inverters.rs`.

#[path = "shared/solver_flags.rs"]
mod solver_flags;

use std::process::ExitCode;

use devs_core::cli::Cli;
use devs_core::continuous::Method;
use devs_examples::inverters::Circuit;
use solver_flags::SolverFlags;

/// Sends a pulse down a chain of inverters, and prints when its edges leave the last one
#[derive(clap::Args)]
struct Flags {
    /// How many inverters there are. A pulse passes about five in a unit of time
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    stages: u32,
    #[command(flatten)]
    solver: SolverFlags,
}

fn main() -> ExitCode {
    Cli::parallel()
        .until(250.0)
        .checkpoints()
        .results(|circuit: &Circuit, out| {
            for time in &circuit.chain.parameters().edges {
                writeln!(out, "edge at {time:.3}")?;
            }
            writeln!(out, "steps {}", circuit.chain.steps())
        })
        .run_with(|Flags { stages, solver }| {
            Ok(Circuit::new(stages as usize, solver.method_or(Method::Liqss2), solver.quantum))
        })
}
