//! Teaches a hybrid system: a continuous plant with a discrete controller. See `src/thermostat.rs`.

#[path = "shared/solver_flags.rs"]
mod solver_flags;

use std::process::ExitCode;

use devs_core::cli::Cli;
use devs_core::continuous::Method;
use devs_examples::thermostat::{House, Logbook};
use solver_flags::SolverFlags;

/// Heats a room for a day, and prints its temperature at every hour
#[derive(clap::Args)]
struct Flags {
    #[command(flatten)]
    solver: SolverFlags,
}

fn main() -> ExitCode {
    Cli::parallel()
        .until(1440.0)
        .checkpoints()
        .results(|house: &House, out| {
            let Logbook::Samples(samples) = &house.logbook;
            writeln!(out, "minute,temperature")?;
            samples.iter().try_for_each(|(time, value)| writeln!(out, "{time},{value:.2}"))
        })
        .run_with(|Flags { solver }| Ok(House::new(solver.method_or(Method::Qss2), solver.quantum)))
}
