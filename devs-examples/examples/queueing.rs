//! Teaches collections, on recorded input: prints each job's wait. See `src/queueing.rs`.

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use devs_core::Simulator;
use devs_examples::queueing::{Study, read_jobs};

/// Prints the wait of each job, a line each, in the order in which the jobs finish.
#[derive(Parser)]
struct Options {
    /// A table with the columns `time` and `size`, in the order of arrival
    #[arg(long, value_name = "FILE")]
    jobs: PathBuf,
    /// How many processors serve the queue
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    processors: u32,
}

fn run(options: &Options) -> Result<(), Box<dyn Error>> {
    let study = Study::new(read_jobs(&options.jobs)?, options.processors.try_into()?);
    let mut sim = Simulator::classic(study)?;
    sim.run()?;
    let mut out = BufWriter::new(io::stdout().lock());
    let printed = sim.model().waits().iter().try_for_each(|wait| writeln!(out, "{wait:.6}"));
    match printed.and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

fn main() -> ExitCode {
    let outcome = run(&Options::parse()).inspect_err(|error| eprintln!("error: {error}"));
    if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
