//! Teaches equations with a state event. See `src/ball.rs`.

#[path = "shared/solver_flags.rs"]
mod solver_flags;

use std::process::ExitCode;

use devs_core::cli::Cli;
use devs_core::continuous::{Integrator, Method};
use devs_examples::ball::Ball;
use solver_flags::SolverFlags;

/// Drops a ball from 10 m, and prints the time of each bounce
#[derive(clap::Args)]
struct Flags {
    /// After how many bounces the ball is caught
    #[arg(long, value_name = "N", default_value_t = 10)]
    bounces: u32,
    #[command(flatten)]
    solver: SolverFlags,
}

fn main() -> ExitCode {
    Cli::parallel()
        .checkpoints()
        .results(|ball: &Integrator<Ball>, out| {
            ball.parameters().bounces.iter().try_for_each(|time| writeln!(out, "{time}"))
        })
        .run_with(|Flags { bounces, solver }| {
            Ok(Integrator::new(Ball::new(bounces), solver.method_or(Method::Qss2), solver.quantum))
        })
}
