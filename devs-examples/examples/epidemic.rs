//! Teaches cells on a graph, from a scenario file. See `src/epidemic.rs`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use devs_core::cells::{GraphSpace, ScenarioFile};
use devs_core::cli::Cli;
use devs_examples::epidemic::{Health, Lag, Sir, regions};

/// Simulates an epidemic on a grid, or on a graph of regions
#[derive(clap::Args)]
struct Flags {
    /// A scenario in the JSON layout of Cadmium. There is a grid.json beside the default
    #[arg(long, value_name = "FILE")]
    #[arg(default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/data/epidemic/regions.json"))]
    scenario: PathBuf,
    /// Delay each change of a region, and not just the news of it
    #[arg(long)]
    delay_state: bool,
}

fn table(space: &GraphSpace<Sir>, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{:<12} {:>9} {:>9} {:>9}", "region", "people", "infected", "recovered")?;
    let mut all = [0; 3];
    for cell in space.cells() {
        let Health { people, infected, recovered } = *cell.state();
        writeln!(out, "{:<12} {people:>9} {infected:>9} {recovered:>9}", cell.name())?;
        all.iter_mut()
            .zip([people, infected, recovered])
            .for_each(|(sum, count)| *sum += u64::from(count));
    }
    let [people, infected, recovered] = all;
    writeln!(out, "{:<12} {people:>9} {infected:>9} {recovered:>9}", "all")
}

fn main() -> ExitCode {
    Cli::parallel().until(30.0).results(|space, out| table(space, out)).run_with(|flags: Flags| {
        let lag = if flags.delay_state { Lag::OfState } else { Lag::OfOutput };
        Ok(regions(&ScenarioFile::read(flags.scenario)?, lag)?)
    })
}
