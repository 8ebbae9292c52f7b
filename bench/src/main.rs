//! Measures devs-core beside hand-written loops and other simulators. See docs/performance.md.

mod build_time;
mod costs;
mod engines;
mod equations;
mod explore;
mod libraries;
mod measure;
mod page;
mod partition;
mod peers;
mod processes;
mod random;
mod study;
mod workload;

use clap::{Parser, ValueEnum};
use engines::Engine;
use workload::Workload;

/// Measures devs-core beside hand-written loops and other simulators.
#[derive(Parser)]
struct Options {
    /// The table to print
    #[arg(value_enum, default_value_t = Report::Peers)]
    report: Report,
    /// Only the workloads whose names contain this
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Leave out the other simulators
    #[arg(long)]
    no_peers: bool,
    /// Leave out what needs Valgrind: instructions and memory
    #[arg(long)]
    clock_only: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Report {
    /// Every simulator on every workload
    Peers,
    /// The shipped blocks and cells, beside models that are written for the workload
    Libraries,
    /// Rings of a thousand to ten million nodes
    Scaling,
    /// A `Vec` against named fields, and `#[threads]` against none
    Variants,
    /// Many short replications on one core, and on two
    Study,
    /// A bank in each world view and in SimPy, and what a crowd of processes costs
    Processes,
    /// The search of a Petri net's markings, beside stateright and Spin
    Explore,
    /// PHOLD on one thread, on two, and with the feature `mpi` on two ranks
    Partition,
    /// Differential equations at equal error, beside diffsol
    Equations,
    /// How soon a report at its limits opens in Chromium, and how smoothly it pans
    Page,
    /// The time to compile 10, 100 and 200 components
    BuildTime,
}

impl Options {
    fn includes(&self, workload: Workload) -> bool {
        let name = workload.to_string().to_lowercase();
        self.only.as_ref().is_none_or(|only| name.contains(&only.to_lowercase()))
    }

    fn compares_with(&self, engine: Engine) -> bool {
        engine == Engine::ByHand || !self.no_peers
    }

    fn by_valgrind(&self, measure: impl FnOnce() -> anyhow::Result<f64>) -> anyhow::Result<String> {
        Ok(if self.clock_only { String::new() } else { format!("{:.1}", measure()?) })
    }
}

fn table(header: &[&str]) -> comfy_table::Table {
    let mut table = comfy_table::Table::new();
    table.load_style(comfy_table::presets::ASCII_MARKDOWN).set_header(header);
    table
}

fn main() -> anyhow::Result<()> {
    if let Ok(case) = std::env::var(measure::CHILD) {
        return measure::run_as_child(&case);
    }
    let options = Options::parse();
    match options.report {
        Report::Peers => peers::report(&options),
        Report::Libraries => libraries::report(&options),
        Report::Scaling => costs::scaling(&options),
        Report::Variants => costs::variants(&options),
        Report::Study => study::report(),
        Report::Processes => processes::report(&options),
        Report::Explore => explore::report(&options),
        Report::Partition => partition::report(&options),
        Report::Equations => equations::report(),
        Report::Page => page::report(),
        Report::BuildTime => build_time::report(),
    }
}
