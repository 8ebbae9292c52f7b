//! PHOLD in a `Simulator`, on threads and on ranks.

use std::time::Instant;

use devs_core::Simulator;
use devs_core::partition::{Partitioned, Workers};
use devs_core::random::Streams;
use devs_examples::phold::{Node, Phold, total};
use serde::{Deserialize, Serialize};

use crate::measure::resident_peak;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum On {
    Simulator,
    Threads(usize),
    #[cfg(feature = "mpi")]
    Ranks(usize),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Job {
    pub nodes: u32,
    pub until: f64,
    pub on: On,
}

/// The time leaves out the making of the model, and the gathering of its results.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Outcome {
    pub events: u64,
    pub digest: u64,
    pub seconds: f64,
    pub windows: u64,
    /// The peak of the first process, which also gathers.
    pub megabytes: f64,
}

fn read(node: &Node) -> (u64, u64) {
    (node.events, node.digest)
}

impl Job {
    /// Runs it in this process, or in this one of a job's processes. The first prints the outcome.
    pub fn run_and_print(self) -> anyhow::Result<()> {
        let model = Phold::new(self.nodes, Streams::new(1, 0));
        match self.on {
            On::Simulator => {
                let mut sim = Simulator::parallel(model)?;
                let start = Instant::now();
                sim.run_until(self.until)?;
                let seconds = start.elapsed().as_secs_f64();
                print(&Vec::from_iter(sim.model().nodes.iter().map(read)), seconds, 0)
            }
            On::Threads(count) => self.split(model, Workers::threads(count)),
            #[cfg(feature = "mpi")]
            On::Ranks(_) => self.split(model, Workers::ranks(&devs_core::study::Cluster::join()?)),
        }
    }

    fn split(self, model: Phold, workers: Workers<'_>) -> anyhow::Result<()> {
        let mut run = Partitioned::new(model, workers)?;
        let start = Instant::now();
        run.run_until(self.until)?;
        let seconds = start.elapsed().as_secs_f64();
        let nodes = run.gather(|phold| &phold.nodes, read)?;
        nodes.map_or(Ok(()), |nodes| print(&nodes, seconds, run.summary().windows()))
    }
}

fn print(nodes: &[(u64, u64)], seconds: f64, windows: u64) -> anyhow::Result<()> {
    let (events, digest) = total(nodes);
    println!(
        "{}",
        serde_json::to_string(&Outcome {
            events,
            digest,
            seconds,
            windows,
            megabytes: resident_peak()?
        })?
    );
    Ok(())
}
