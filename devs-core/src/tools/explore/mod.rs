#![doc = include_str!("../../../reference/links.md")]
#![doc = include_str!("../../../reference/verification.md")]

mod builder;
mod chunk;
mod conclusion;
mod error;
mod findings;
mod fingerprint;
mod graph;
mod inputs;
mod node;
mod orders;
mod panics;
mod plan;
mod progress;
mod recheck;
mod replay;
mod run;
mod search;
mod stepper;
mod story;
mod verdict;
mod visited;

pub use builder::Explore;
pub use error::ExploreError;
pub use findings::Findings;
pub use inputs::When;
pub use node::ExplorableModel;
pub use orders::{OrderResult, compare_orders};
pub use run::Run;
pub use verdict::{Cutoff, Verdict};

pub use crate::base::{Explorable, StateVector};
