//! The threads and processes on which replications run.

use std::string::String;
use std::sync::{Mutex, PoisonError};

use rayon::ThreadPool;
use rayon::prelude::*;

use super::error::StudyError;
use super::plan::Plan;
use super::recorder::Recorder;
use super::replication::{Outcome, Task};

/// The threads of one process, and what they do with a task.
pub(super) struct Workers<'a> {
    pub pool: Option<ThreadPool>,
    pub work: &'a (dyn Fn(Task) -> Outcome + Sync),
}

impl Workers<'_> {
    pub(super) fn install<R: Send>(&self, job: impl FnOnce() -> R + Send) -> R {
        match &self.pool {
            Some(pool) => pool.install(job),
            None => job(),
        }
    }
}

/// The processes that run a study.
pub(super) trait Executor {
    /// Whether this is the one process that writes the file and draws the progress bar.
    fn is_root(&self) -> bool;

    /// Fails in every process if `own` has failed in any.
    fn share_error<T>(&self, own: Result<T, StudyError>) -> Result<T, StudyError>;

    /// Fails in every process unless all have this plan and these scenarios.
    fn compare_plans(&self, plan: &Plan, labels: &[String]) -> Result<(), StudyError>;

    /// Runs each task, which comes with its position in the plan, and records its outcome.
    fn execute(
        &self,
        tasks: impl Iterator<Item = (u64, Task)> + Send,
        workers: &Workers<'_>,
        recorder: &mut Recorder<'_>,
    ) -> Result<(), StudyError>;
}

pub(super) struct SingleProcess;

impl Executor for SingleProcess {
    fn is_root(&self) -> bool {
        true
    }

    fn share_error<T>(&self, own: Result<T, StudyError>) -> Result<T, StudyError> {
        own
    }

    fn compare_plans(&self, _: &Plan, _: &[String]) -> Result<(), StudyError> {
        Ok(())
    }

    fn execute(
        &self,
        tasks: impl Iterator<Item = (u64, Task)> + Send,
        workers: &Workers<'_>,
        recorder: &mut Recorder<'_>,
    ) -> Result<(), StudyError> {
        let recorder = Mutex::new(recorder);
        // A bridge hands tasks out in order, so that few outcomes wait for their turn.
        workers.install(|| {
            tasks.par_bridge().try_for_each(|(position, task)| {
                let outcome = (workers.work)(task);
                recorder
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .record(position, task, outcome)
            })
        })
    }
}
