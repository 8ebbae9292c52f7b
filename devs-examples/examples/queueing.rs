//! Teaches collections, on recorded input: prints each job's wait. See `src/queueing.rs`.

use std::path::PathBuf;
use std::process::ExitCode;

use devs_core::cli::Cli;
use devs_examples::queueing::{Study, read_jobs};

/// Prints the wait of each job, a line each, in the order in which the jobs finish.
#[derive(clap::Args)]
struct Flags {
    /// A table with the columns `time` and `size`, in the order of arrival
    #[arg(long, value_name = "FILE")]
    jobs: PathBuf,
    /// How many processors serve the queue
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    processors: u32,
}

fn main() -> ExitCode {
    Cli::classic()
        .results(|study: &Study, out| {
            study.waits().iter().try_for_each(|wait| writeln!(out, "{wait:.6}"))
        })
        .run_with(|flags: Flags| {
            Ok(Study::new(read_jobs(&flags.jobs)?, flags.processors.try_into()?))
        })
}
