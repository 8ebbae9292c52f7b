//! One replication, and what becomes of it.

use std::boxed::Box;
use std::collections::HashSet;
use std::error::Error;
use std::fmt::{self, Display};
use std::format;
use std::panic::{self, AssertUnwindSafe};
use std::string::{String, ToString};
use std::vec::Vec;

use crate::tools::panic_message::panic_message;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Task {
    pub scenario: usize,
    pub replication: u64,
}

/// The measures with their names, or why there are none.
pub(super) type Outcome = Result<Vec<(String, f64)>, String>;

pub(super) fn attempt<N: Display, M: IntoIterator<Item = (N, f64)>>(
    replicate: impl FnOnce() -> Result<M, Box<dyn Error>>,
) -> Outcome {
    let named = || {
        let mut measures = Vec::new();
        for (name, value) in replicate().map_err(|error| error.to_string())? {
            let name = name.to_string();
            if !value.is_finite() {
                return Err(format!("the measure `{name}` is {value}; was nothing observed?"));
            }

            measures.push((name, value));
        }
        let mut names = HashSet::with_capacity(measures.len());
        if let Some((name, _)) = measures.iter().find(|(name, _)| !names.insert(name)) {
            return Err(format!("two measures are named `{name}`"));
        }
        Ok(measures)
    };
    panic::catch_unwind(AssertUnwindSafe(named))
        .unwrap_or_else(|payload| Err(format!("it panicked: {}", panic_message(&*payload))))
}

/// A replication that failed. To run it again alone, use `Streams::new(seed, replication)`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// The text of its scenario.
    pub scenario: String,
    /// The study's seed.
    pub seed: u64,
    /// Its number, from 0.
    pub replication: u64,
    /// What went wrong.
    pub reason: String,
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { scenario, seed, replication, reason } = self;
        write!(f, "scenario {scenario}, seed {seed}, replication {replication} failed: {reason}")
    }
}
