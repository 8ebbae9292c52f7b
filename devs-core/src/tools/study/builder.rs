//! How a study is set up and started.

use std::boxed::Box;
use std::error::Error;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::string::ToString;
use std::vec::Vec;

#[cfg(feature = "mpi")]
use super::cluster::Cluster;
use super::error::StudyError;
use super::estimate::Precision;
use super::executor::{Executor, SingleProcess};
use super::plan::{Best, Goal, Plan, Selection};
use super::replication::{self, Task};
use super::results::Results;
use super::scenarios::Scenarios;
use super::{page, plot, rounds};
use crate::modelling::random::Streams;
use crate::run::files::{OutputFile, is_same_file};

/// A plan: the scenarios, and how often to run each.
///
/// Replication r of every scenario gets `Streams::new(seed, r)`, so scenarios share common random
/// numbers. The results are the same for any number of threads or processes.
///
/// ```
/// use devs_core::random::rand::RngExt;
/// use devs_core::study::Study;
///
/// let results = Study::new([6, 20]).replications(100).run(|&sides, streams| {
///     Ok([("eyes", f64::from(streams.named("die").random_range(1..=sides)))])
/// })?;
/// println!("{results}");
/// assert!(results.difference(&20, &6, "eyes").is_some_and(|more| more.low() > 0.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Study<S> {
    scenarios: Vec<S>,
    pub(super) plan: Plan,
}

impl<S: Display + PartialEq + Sync> Study<S> {
    /// A study of these scenarios, which are named by their text. By default each gets 10 replications
    /// from seed 1, and intervals are at 95%.
    pub fn new(scenarios: impl IntoIterator<Item = S>) -> Self {
        let plan = Plan {
            seed: 1,
            replications: 10,
            confidence: 0.95,
            goals: Vec::new(),
            threads: None,
            csv: None,
            resumes: false,
            selection: None,
            plots: Vec::new(),
            report: None,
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
    ///
    /// Call it for each measure that matters, and the study goes on until all are met. A call
    /// replaces an earlier one only if both have the same measure and the same kind of precision.
    pub fn precision(mut self, measure: &str, precision: Precision, most: u64) -> Self {
        self.plan.add_goal(Goal { measure: measure.to_string(), precision, most });
        self
    }

    /// Looks for the scenario with the `best` mean of `measure`, and gives more replications, up to `most`, only to
    /// those that may still be it. [`Results::best`] has the answer.
    ///
    /// If the best leads by `indifference` or more, the answer is right with at least the probability that
    /// [`confidence`](Self::confidence) sets. This is the procedure of Kim and Nelson. It assumes that the measure is
    /// about normal, as a mean over a run is, and takes its variance from the first [`replications`](Self::replications).
    pub fn find_best(mut self, measure: &str, best: Best, indifference: f64, most: u64) -> Self {
        self.plan.selection =
            Some(Selection { measure: measure.to_string(), best, indifference, most });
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
        self.plan.resumes = false;
        self
    }

    /// Goes on from the [CSV file](Self::csv) that an interrupted study has left, if it is there, and adds to it. The
    /// results and the file are those of an unbroken study.
    ///
    /// A file from another seed, or with another scenario, is refused. So is one in which the first replication of
    /// some scenario now gives other values, which tells of most changes to the model, though not of all.
    pub fn resume(mut self, path: impl Into<PathBuf>) -> Self {
        self.plan.csv = Some(path.into());
        self.plan.resumes = true;
        self
    }

    /// Calls `replicate` for each replication of each scenario, with a progress bar on a terminal. It
    /// returns the replication's measures, each with its name.
    ///
    /// A replication fails if it returns an error, panics, or gives a measure that is not finite. It is
    /// then listed among the [`failures`](Results::failures), and the others are kept. To keep the
    /// rest of a replication in which one measure has no value, leave that measure out:
    ///
    /// ```
    /// # use devs_core::study::Study;
    /// let results = Study::new(["quiet day"]).run(|_, streams| {
    ///     let urgent_wait = if streams.replication() < 4 { 2.0 } else { f64::NAN };
    ///     let measures = [("wait", 1.0), ("urgent wait", urgent_wait)];
    ///     Ok(measures.into_iter().filter(|(_, value)| !value.is_nan()))
    /// })?;
    /// assert_eq!(results.values(&"quiet day", "wait").len(), 10);
    /// assert_eq!(results.values(&"quiet day", "urgent wait").len(), 4);
    /// # Ok::<(), devs_core::study::StudyError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the plan makes no sense, or the CSV file cannot be written.
    pub fn run<N: Display, M: IntoIterator<Item = (N, f64)>>(
        self,
        replicate: impl Fn(&S, &Streams) -> Result<M, Box<dyn Error>> + Sync,
    ) -> Result<Results<S>, StudyError> {
        self.run_by(&SingleProcess, replicate)
    }

    /// Shares the replications of [`run`](Self::run) among the processes of `cluster`. Each process
    /// must make the same call, and gets all the results. Only the first writes the CSV file.
    ///
    /// # Errors
    ///
    /// If the plan makes no sense or differs between the processes, the CSV file cannot be written, or
    /// a process has dropped its cluster. Every process gets such an error. A thread also gets one if
    /// another is running a study on `cluster`.
    #[cfg(feature = "mpi")]
    pub fn run_on<N: Display, M: IntoIterator<Item = (N, f64)>>(
        self,
        cluster: &Cluster,
        replicate: impl Fn(&S, &Streams) -> Result<M, Box<dyn Error>> + Sync,
    ) -> Result<Results<S>, StudyError> {
        self.run_by(&cluster.lock()?, replicate)
    }

    fn run_by<N: Display, M: IntoIterator<Item = (N, f64)>>(
        self,
        executor: &impl Executor,
        replicate: impl Fn(&S, &Streams) -> Result<M, Box<dyn Error>> + Sync,
    ) -> Result<Results<S>, StudyError> {
        let Self { scenarios, plan } = self;
        let labels = scenarios.iter().map(S::to_string).collect();
        let work = |Task { scenario, replication }| {
            replication::attempt(|| {
                replicate(&scenarios[scenario], &Streams::new(plan.seed, replication))
            })
        };
        let plots = plan.plots.iter().filter(|_| executor.is_root());
        let report = plan.report.iter().filter(|_| executor.is_root());
        let mut paths = plots.clone().map(|(_, path)| path).chain(report.clone());
        executor.share_error(paths.try_for_each(|path| check_file(path, plan.csv.as_deref())))?;
        let observations = rounds::run(&plan, labels, executor, &work)?;
        executor
            .share_error(report.clone().try_for_each(|path| page::save(&observations, path)))?;
        executor.share_error(
            plots
                .clone()
                .try_for_each(|(measure, path)| plot::write(&observations, measure, None, path)),
        )?;
        Ok(Results { scenarios: Scenarios::new(scenarios), observations })
    }
}

/// Fails before the study, and not after it.
fn check_file(path: &Path, csv: Option<&Path>) -> Result<(), StudyError> {
    if csv.is_some_and(|csv| is_same_file(path, csv)) {
        return Err(StudyError::of_file(
            path,
            "a plot or a report would overwrite the study's CSV file",
        ));
    }
    OutputFile::open(path).map(drop).map_err(|error| StudyError::of_io(path, error))
}
