//! A study across the processes of an MPI job.

use std::string::ToString;
use std::vec::Vec;
use std::{fmt, vec};

use mpi::datatype::PartitionMut;
use mpi::environment::Universe;
use mpi::traits::{Communicator, CommunicatorCollectives};
use mpi::{Count, Threading};
use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::StudyError;
use super::executor::{Executor, Workers};
use super::recorder::Recorder;
use super::replication::{Outcome, Task};

/// The processes exchange outcomes after this many tasks for each thread. More would leave fewer threads
/// idle at the exchanges, and keep results from the file for longer.
const BATCH_PER_THREAD: usize = 32;

/// The processes that `mpirun` has started, for [`Study::run_on`](super::Study::run_on). Without
/// `mpirun` it is this process alone.
pub struct Cluster(Universe);

impl Cluster {
    /// Starts MPI, which ends when the cluster is dropped.
    ///
    /// # Errors
    ///
    /// If this process has started MPI before, or the library allows no other threads.
    pub fn join() -> Result<Self, StudyError> {
        match mpi::initialize_with_threading(Threading::Funneled) {
            Some((universe, granted)) if granted >= Threading::Funneled => Ok(Self(universe)),
            Some(_) => Err(StudyError::new("this MPI library allows no threads")),
            None => {
                Err(StudyError::new("a process can start MPI only once; keep the first `Cluster`"))
            }
        }
    }

    /// Whether this is the process of rank 0, which should be the one to print and plot.
    pub fn is_first(&self) -> bool {
        self.0.world().rank() == 0
    }

    /// Every process's `own`, by rank.
    fn all_gather<T: Serialize + DeserializeOwned>(&self, own: &T) -> Result<Vec<T>, StudyError> {
        let world = self.0.world();
        let mut sent = Vec::new();
        ciborium::into_writer(own, &mut sent).map_err(StudyError::new)?;
        let mut lengths = vec![0_u64; world.size() as usize];
        world.all_gather_into(&(sent.len() as u64), &mut lengths[..]);
        let total = Count::try_from(lengths.iter().sum::<u64>())
            .map_err(|_| StudyError::new("the measures are more than MPI can send at once"))?;
        let counts = Vec::from_iter(lengths.iter().map(|&length| length as Count));
        let starts = Vec::from_iter(
            counts.iter().scan(0, |end, count| Some(std::mem::replace(end, *end + count))),
        );
        let mut all = vec![0_u8; total as usize];
        world.all_gather_varcount_into(
            &sent[..],
            &mut PartitionMut::new(&mut all[..], counts, &starts[..]),
        );
        starts
            .iter()
            .map(|&start| ciborium::from_reader(&all[start as usize..]).map_err(StudyError::new))
            .collect()
    }
}

impl Executor for Cluster {
    fn is_root(&self) -> bool {
        self.is_first()
    }

    fn share_error<T>(&self, own: Result<T, StudyError>) -> Result<T, StudyError> {
        let errors = self.all_gather(&own.as_ref().err().map(ToString::to_string))?;
        errors.iter().flatten().next().map_or(own, |reason| Err(StudyError::new(reason)))
    }

    fn execute(
        &self,
        mut tasks: impl Iterator<Item = (u64, Task)> + Send,
        workers: &Workers<'_>,
        recorder: &mut Recorder,
    ) -> Result<(), StudyError> {
        let rank = self.0.world().rank() as usize;
        let size = self.0.world().size() as usize;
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
        let world = self.0.world();
        f.debug_struct("Cluster").field("rank", &world.rank()).field("size", &world.size()).finish()
    }
}
