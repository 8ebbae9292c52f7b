//! A study across the processes of an MPI job.

use std::string::{String, ToString};
use std::sync::{Mutex, MutexGuard, TryLockError};
use std::vec::Vec;
use std::{fmt, format};

use mpi::topology::SimpleCommunicator;
use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use super::communicator::{Communicator, Place};
use super::error::StudyError;
use super::executor::{Executor, Workers};
use super::plan::Plan;
use super::recorder::Recorder;
use super::replication::{Outcome, Task};

/// The processes exchange outcomes after this many tasks for each thread. More would leave fewer threads
/// idle at the exchanges, and keep results from the file for longer.
const BATCH_PER_THREAD: usize = 32;

/// The processes that `mpirun` has started, for [`Study::run_on`](super::Study::run_on) and
/// [`Workers::ranks`](crate::partition::Workers::ranks). Without
/// `mpirun` it is this process alone.
///
/// Any thread may use it, for one study at a time. Once a process has dropped its cluster, as it does on
/// an error or a panic, a study in the others ends with an error.
pub struct Cluster {
    place: Place,
    communicator: Mutex<Communicator>,
}

impl Cluster {
    /// Starts MPI, which ends when the cluster is dropped.
    ///
    /// # Errors
    ///
    /// If this process has started MPI before, or the library allows no other threads.
    pub fn join() -> Result<Self, StudyError> {
        let (communicator, place) = Communicator::start()?;
        Ok(Self { place, communicator: Mutex::new(communicator) })
    }

    /// Whether this is the process of rank 0, which should be the one to print and plot.
    pub fn is_first(&self) -> bool {
        self.place.rank == 0
    }

    pub(crate) fn place(&self) -> Place {
        self.place
    }

    /// Reserves the cluster for one study, or one call of a partitioned run. To wait for it would not do, since the threads of another
    /// process might take their turns in another order.
    pub(crate) fn lock(&self) -> Result<LockedCluster<'_>, StudyError> {
        let communicator = match self.communicator.try_lock() {
            Ok(communicator) => communicator,
            Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
            Err(TryLockError::WouldBlock) => {
                return Err(StudyError::new(
                    "a cluster runs one study at a time, and another is running",
                ));
            }
        };
        Ok(LockedCluster { place: self.place, communicator })
    }
}

/// A cluster while it runs a study.
pub(crate) struct LockedCluster<'a> {
    place: Place,
    communicator: MutexGuard<'a, Communicator>,
}

impl LockedCluster<'_> {
    /// For calls to MPI from this thread, while the cluster is locked.
    pub(crate) fn world(&self) -> Result<SimpleCommunicator, StudyError> {
        match self.place.allows_any_thread {
            true => Ok(SimpleCommunicator::world()),
            false => Err(StudyError::new(
                "this MPI library lacks MPI_THREAD_SERIALIZED, which a partitioned run needs",
            )),
        }
    }

    /// Every process's `own`, by rank.
    pub(crate) fn all_gather<T: Serialize + DeserializeOwned>(
        &self,
        own: &T,
    ) -> Result<Vec<T>, StudyError> {
        let mut bytes = Vec::new();
        ciborium::into_writer(own, &mut bytes).map_err(StudyError::new)?;
        let all = self.communicator.all_gather(bytes)?;
        all.iter().map(|bytes| ciborium::from_reader(&bytes[..]).map_err(StudyError::new)).collect()
    }

    /// Fails in every process unless all have the same `text`, which stands for their `subject`.
    fn require_same(&self, subject: &str, text: &str) -> Result<(), StudyError> {
        let digests = self.all_gather(&<[u8; 32]>::from(Sha256::digest(text)))?;
        match digests.iter().position(|digest| *digest != digests[0]) {
            Some(rank) => Err(StudyError::new(format_args!(
                "the processes of rank 0 and {rank} differ in {subject}; each must run the same study"
            ))),
            None => Ok(()),
        }
    }
}

impl Executor for LockedCluster<'_> {
    fn is_root(&self) -> bool {
        self.place.rank == 0
    }

    fn compare_plans(&self, plan: &Plan, labels: &[String]) -> Result<(), StudyError> {
        let Plan {
            seed,
            replications,
            confidence,
            goals,
            selection,
            threads: _,
            csv: _,
            resumes: _,
            plots: _,
            report: _,
        } = plan;
        self.require_same("their scenarios, or the order of them", &format!("{labels:?}"))?;
        self.require_same("their seed", &seed.to_string())?;
        self.require_same("their number of replications", &replications.to_string())?;
        self.require_same("their level of confidence", &confidence.to_string())?;
        self.require_same("what they select by", &format!("{selection:?}"))?;
        self.require_same("the precision that they want", &format!("{goals:?}"))
    }

    fn share_error<T>(&self, own: Result<T, StudyError>) -> Result<T, StudyError> {
        let errors = self.all_gather(&own.as_ref().err().map(ToString::to_string))?;
        errors.iter().flatten().next().map_or(own, |reason| Err(StudyError::new(reason)))
    }

    fn execute(
        &self,
        mut tasks: impl Iterator<Item = (u64, Task)> + Send,
        workers: &Workers<'_>,
        recorder: &mut Recorder<'_>,
    ) -> Result<(), StudyError> {
        let Place { rank, size, .. } = self.place;
        let threads: usize =
            self.all_gather(&workers.install(rayon::current_num_threads))?.iter().sum();
        loop {
            let mut batch = Vec::from_iter(tasks.by_ref().take(BATCH_PER_THREAD * threads));
            if batch.is_empty() {
                return Ok(());
            }
            // Dealt out scenario by scenario, so that no process gets all of a slow one.
            batch.sort_by_key(|(_, task)| task.scenario);
            let own = batch.par_iter().skip(rank).step_by(size).with_max_len(1);
            let own: Vec<Outcome> =
                workers.install(|| own.map(|&(_, task)| (workers.work)(task)).collect());
            let recorded =
                self.all_gather(&own)?.into_iter().enumerate().try_for_each(|(rank, outcomes)| {
                    let mut each = batch.iter().skip(rank).step_by(size).zip(outcomes);
                    each.try_for_each(|(&(position, task), outcome)| {
                        recorder.record(position, task, outcome)
                    })
                });
            self.share_error(recorded)?;
        }
    }
}

impl fmt::Debug for Cluster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Place { rank, size, .. } = self.place;
        f.debug_struct("Cluster").field("rank", &rank).field("size", &size).finish()
    }
}
