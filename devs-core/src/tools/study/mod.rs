//! Scenarios times replications, on all cores, with confidence intervals.
//!
//! ```
//! use devs_core::random::rand::RngExt;
//! use devs_core::study::Study;
//!
//! let results = Study::new([6, 20]).replications(500).run(|&sides, streams| {
//!     // A real study builds a model here, runs it, and reads its statistics.
//!     let roll = streams.named("die").random_range(1..=sides);
//!     Ok([("roll", f64::from(roll))])
//! })?;
//! assert!(results.estimate(&6, "roll").is_some_and(|roll| roll.covers(3.5)));
//! println!("{results}");
//! # Ok::<(), devs_core::study::StudyError>(())
//! ```

#[cfg(feature = "mpi")]
mod cluster;
mod error;
mod estimate;
mod ledger;
mod plot;
mod replication;
mod results;
mod rounds;

use std::boxed::Box;
use std::error::Error;
use std::fmt::Display;
use std::path::PathBuf;
use std::string::{String, ToString};
use std::vec::Vec;

#[cfg(feature = "mpi")]
pub use cluster::Cluster;
pub use error::StudyError;
pub use estimate::{Estimate, Precision};
pub use replication::Failure;
pub use results::Results;

use crate::modelling::random::Streams;

/// A plan: the scenarios, and how often to run each.
///
/// Replication r of every scenario gets `Streams::new(seed, r)`, so scenarios share common random
/// numbers. The results are the same for any number of threads or processes.
#[derive(Clone, Debug)]
#[must_use]
pub struct Study<S> {
    scenarios: Vec<S>,
    plan: Plan,
}

#[derive(Clone, Debug)]
struct Plan {
    seed: u64,
    replications: u64,
    confidence: f64,
    goal: Option<Goal>,
    threads: Option<usize>,
    csv: Option<PathBuf>,
}

#[derive(Clone, Debug)]
struct Goal {
    measure: String,
    precision: Precision,
    most: u64,
}

impl<S: Display + PartialEq + Sync> Study<S> {
    /// A study of these scenarios, which are named by their text. By default each gets 10 replications
    /// from seed 1, and intervals are at 95%.
    pub fn new(scenarios: impl IntoIterator<Item = S>) -> Self {
        let plan = Plan {
            seed: 1,
            replications: 10,
            confidence: 0.95,
            goal: None,
            threads: None,
            csv: None,
        };
        Self { scenarios: scenarios.into_iter().collect(), plan }
    }

    /// The seed from which every stream is derived.
    pub fn seed(mut self, seed: u64) -> Self {
        self.plan.seed = seed;
        self
    }

    /// How many replications each scenario gets; with a [`precision`](Self::precision), at least.
    pub fn replications(mut self, count: u64) -> Self {
        self.plan.replications = count;
        self
    }

    /// The level of the intervals, between 0 and 1.
    pub fn confidence(mut self, level: f64) -> Self {
        self.plan.confidence = level;
        self
    }

    /// Gives a scenario a quarter more replications, again and again, until the interval of `measure`
    /// is this narrow or it has had `most`. The results say where that was not enough.
    pub fn precision(mut self, measure: &str, precision: Precision, most: u64) -> Self {
        self.plan.goal = Some(Goal { measure: measure.to_string(), precision, most });
        self
    }

    /// Runs on this many threads, in place of rayon's current pool.
    pub fn threads(mut self, count: usize) -> Self {
        self.plan.threads = Some(count);
        self
    }

    /// Writes tidy CSV to this file while the study runs. The columns are `scenario`, `seed`,
    /// `replication`, `measure`, `value` and `failure`.
    pub fn csv(mut self, path: impl Into<PathBuf>) -> Self {
        self.plan.csv = Some(path.into());
        self
    }

    /// Calls `replicate` for each replication of each scenario, with a progress bar on a terminal. It
    /// returns the replication's measures, each with its name.
    ///
    /// A replication fails if it returns an error, panics, or gives a measure that is not finite. It is
    /// then listed among the [`failures`](Results::failures), and the others are kept.
    ///
    /// # Errors
    ///
    /// If the plan makes no sense, or the CSV file cannot be written.
    pub fn run<N: Display, M: IntoIterator<Item = (N, f64)>>(
        self,
        replicate: impl Fn(&S, &Streams) -> Result<M, Box<dyn Error>> + Sync,
    ) -> Result<Results<S>, StudyError> {
        self.run_by(&rounds::Alone, replicate)
    }

    /// Like [`run`](Self::run), with the replications shared among the processes of `cluster`. Each
    /// must make the same call, and gets all the results. Only the first writes the CSV file.
    ///
    /// # Errors
    ///
    /// As for `run`, in every process alike.
    #[cfg(feature = "mpi")]
    pub fn run_on<N: Display, M: IntoIterator<Item = (N, f64)>>(
        self,
        cluster: &Cluster,
        replicate: impl Fn(&S, &Streams) -> Result<M, Box<dyn Error>> + Sync,
    ) -> Result<Results<S>, StudyError> {
        self.run_by(cluster, replicate)
    }

    fn run_by<N: Display, M: IntoIterator<Item = (N, f64)>>(
        self,
        crew: &impl rounds::Crew,
        replicate: impl Fn(&S, &Streams) -> Result<M, Box<dyn Error>> + Sync,
    ) -> Result<Results<S>, StudyError> {
        let Self { scenarios, plan } = self;
        let labels = scenarios.iter().map(S::to_string).collect();
        let work = |replication::Task { scenario, replication }| {
            replication::attempt(|| {
                replicate(&scenarios[scenario], &Streams::new(plan.seed, replication))
            })
        };
        let findings = rounds::run(&plan, labels, crew, &work)?;
        Ok(Results { scenarios, findings })
    }
}
