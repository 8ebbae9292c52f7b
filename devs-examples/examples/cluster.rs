//! Teaches a study across machines: build it with `--features mpi`, and start it under `mpirun`.

use std::path::PathBuf;

use clap::Parser;
use devs_core::study::{Cluster, Precision, Study, StudyError};
use devs_examples::markovian::{SCENARIOS, Scenario};

/// Studies three queues in every process of an MPI job
#[derive(Parser)]
struct Flags {
    /// Where the first process writes each replication's measures
    #[arg(long, value_name = "FILE")]
    csv: PathBuf,
    /// Run without MPI, which gives the same results
    #[arg(long)]
    alone: bool,
}

fn main() -> Result<(), StudyError> {
    let Flags { csv, alone } = Flags::parse();
    let study = Study::new(SCENARIOS).precision("wait", Precision::Relative(0.05), 500).csv(csv);
    let replicate = |scenario: &Scenario, streams: &_| scenario.simulate(streams, 200.0);
    if alone {
        println!("{}", study.run(replicate)?);
        return Ok(());
    }
    let cluster = Cluster::join()?;
    let results = study.run_on(&cluster, replicate)?;
    if cluster.is_first() {
        println!("{results}");
    }
    Ok(())
}
