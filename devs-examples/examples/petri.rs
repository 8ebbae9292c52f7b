//! Teaches Petri nets as DEVS models: counts the markings of a net, and looks for a deadlock. See `src/petri`.

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use devs_core::explore::{Cutoff, Explore, Verdict};
use devs_core::random::Streams;
use devs_examples::petri::{Game, read_pnml};

/// Prints how many markings a place/transition net can reach, and whether one of them is dead. It exits with 3 if
/// the search is incomplete, as it is for every unbounded net.
#[derive(Parser)]
struct Flags {
    /// A PNML file
    #[arg(long, value_name = "FILE")]
    net: PathBuf,
    /// Give up after this many markings
    #[arg(long, value_name = "N", default_value_t = 12_000_000)]
    marking_limit: u64,
    /// Give up at about this much memory
    #[arg(long, value_name = "MIB", default_value_t = 2048)]
    memory_limit: u32,
    /// Use this many threads, and not one for each core
    #[arg(long, value_name = "N")]
    workers: Option<usize>,
    /// Also print a shortest way to a deadlock
    #[arg(long)]
    story: bool,
}

fn count(flags: &Flags) -> Result<ExitCode, Box<dyn Error>> {
    let net = read_pnml(&std::fs::read(&flags.net)?)?;
    let mut explore = Explore::classic(Game::new(&net, Streams::new(1, 0).named("game")))
        .no_deadlock()
        .keep_going()
        .state_limit(flags.marking_limit)
        .memory_limit(u64::from(flags.memory_limit) << 20);
    if let Some(threads) = flags.workers {
        explore = explore.threads(threads);
    }
    let findings = explore.run()?;

    let markings = findings.states();
    match findings.cutoff() {
        None => println!("markings {markings}"),
        Some(Cutoff::Counterexample) => {
            println!("incomplete: a place would get 2³² tokens, after {markings} markings")
        }
        Some(cutoff) => {
            println!("incomplete: {cutoff}, after {markings} markings; the net may be unbounded")
        }
    }
    match findings.verdict_of("no deadlock") {
        Verdict::Proved => println!("deadlock no"),
        Verdict::Refuted => println!("deadlock yes"),
        Verdict::Incomplete(_) => println!("deadlock unknown"),
    }
    if let Some(run) = findings.run_of("no deadlock").filter(|_| flags.story) {
        println!("\n{run}");
    }
    Ok(ExitCode::from(if findings.cutoff().is_some() { 3 } else { 0 }))
}

fn main() -> ExitCode {
    let flags = Flags::parse();
    count(&flags).unwrap_or_else(|error| {
        eprintln!("error: {}: {error}", flags.net.display());
        ExitCode::FAILURE
    })
}
