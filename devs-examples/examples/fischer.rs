//! Teaches the search of all runs: proves Fischer's mutual exclusion, or shows a shortest run that breaks it.
//! See `src/fischer.rs`.

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, value_parser};
use devs_core::explore::Explore;
use devs_core::prelude::*;
use devs_core::report::Report;
use devs_examples::fischer::Fischer;

/// Checks Fischer's mutual exclusion. It exits with 0 if that is safe, with 1 if it is not, and with 3 if the
/// search is incomplete or fails.
#[derive(Parser)]
#[command(allow_negative_numbers = true)]
struct Flags {
    /// How many processes compete
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u8).range(1..))]
    processes: u8,
    /// A write takes any of 0 to this many ticks
    #[arg(long, value_name = "A", default_value_t = 2)]
    write: u16,
    /// A process then waits for this many
    #[arg(long, value_name = "B", default_value_t = 3)]
    wait: u16,
    /// Save the counterexample to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Replay the counterexample, and write its report to this HTML file
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
}

fn check(flags: &Flags) -> Result<ExitCode, Box<dyn Error>> {
    let model =
        Fischer::new(flags.processes.into(), Ticks(flags.write.into()), Ticks(flags.wait.into()));
    let explore = Explore::classic(model.clone())
        .always("one at a time", |fischer| fischer.inside() <= 1)
        .reachable("someone enters", |fischer| fischer.inside() > 0);
    let findings = explore.run()?;
    println!("{findings}");

    if let Some(run) = findings.counterexample() {
        if let Some(path) = &flags.save {
            run.save(path)?;
        }
        if let Some(path) = &flags.report {
            let mut sim = Simulator::classic(model)?.trace(Report::new());
            explore.replay(run, &mut sim)?;
            sim.into_tracer().write(std::fs::File::create(path)?)?;
        }
    }
    Ok(findings.exit_code())
}

fn main() -> ExitCode {
    check(&Flags::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::from(3)
    })
}
