//! The simulators, each with its own version of the workloads.

mod by_hand;
mod closed;
pub mod libraries;
mod nexosim;
pub mod ours;
pub mod phold;
pub mod processes;
pub mod spin;
pub mod stateright;
mod tally;
mod textbook;
mod wiring;
mod xdevs;
mod xdevs_no_std;

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::workload::{Counts, Workload};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Engine {
    Ours(ours::Variant),
    ByHand,
    Xdevs,
    XdevsNoStd,
    Nexosim,
}

/// A fresh model, ready to run.
pub trait Run {
    fn run(&mut self) -> anyhow::Result<()>;

    fn counts(self: Box<Self>) -> Counts;
}

/// `None` where the engine cannot express the workload.
pub type Built = anyhow::Result<Option<Box<dyn Run>>>;

impl Engine {
    pub const OTHERS: [Self; 4] = [Self::ByHand, Self::Xdevs, Self::XdevsNoStd, Self::Nexosim];

    pub fn build(self, workload: Workload) -> Built {
        match self {
            Self::Ours(variant) => ours::build(workload, variant),
            Self::ByHand => Ok(by_hand::build(workload)),
            Self::Xdevs => Ok(xdevs::build(workload)),
            Self::XdevsNoStd => Ok(xdevs_no_std::build(workload)),
            Self::Nexosim => nexosim::build(workload),
        }
    }

    /// `workload`, or its start where the engine would take too long over all of it.
    pub fn share_of(self, workload: Workload) -> Workload {
        match (self, workload) {
            // It visits every node in every step.
            (Self::Xdevs, Workload::Ring { nodes, until }) => {
                Workload::Ring { nodes, until: until.min(0.5 + 4e6 / (nodes as f64).powi(2)) }
            }
            (Self::Nexosim, Workload::Ring { nodes, until }) => {
                Workload::Ring { nodes, until: until.min(0.5 + 5e4 / nodes as f64) }
            }
            (Self::Nexosim, Workload::Mm1 { jobs }) => Workload::Mm1 { jobs: jobs.min(100_000) },
            (Self::Nexosim, Workload::Life { side, until }) => {
                Workload::Life { side, until: until.min(20.0) }
            }
            _ => workload,
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Ours(_) => "devs-core",
            Self::ByHand => "hand-written",
            Self::Xdevs => "xdevs 0.4",
            Self::XdevsNoStd => "xdevs-no-std 0.3",
            Self::Nexosim => "nexosim 1",
        })
    }
}
