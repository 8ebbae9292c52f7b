//! The course of a study. What a round holds depends only on the results before it, so that the number
//! of threads cannot change where a study stops.

use std::collections::HashSet;
use std::format;
use std::ops::Range;
use std::string::String;
use std::sync::{Mutex, PoisonError};
use std::vec::Vec;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Plan;
use super::error::StudyError;
use super::estimate::Precision;
use super::ledger::Ledger;
use super::replication::{Outcome, Task};
use super::results::Findings;

/// Every value is kept, for paired comparisons.
const MOST_REPLICATIONS: u64 = 100_000_000;

/// The threads of one process, and what they do with a task.
pub(super) struct Workers<'a> {
    pool: Option<ThreadPool>,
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
pub(super) trait Crew {
    fn is_scribe(&self) -> bool;

    /// Fails in every process if `own` has failed in any.
    fn agree<T>(&self, own: Result<T, StudyError>) -> Result<T, StudyError>;

    /// Enters the outcome of each task, which comes with its position.
    fn carry_out(
        &self,
        tasks: impl Iterator<Item = (u64, Task)> + Send,
        workers: &Workers<'_>,
        ledger: &mut Ledger,
    ) -> Result<(), StudyError>;
}

pub(super) struct Alone;

impl Crew for Alone {
    fn is_scribe(&self) -> bool {
        true
    }

    fn agree<T>(&self, own: Result<T, StudyError>) -> Result<T, StudyError> {
        own
    }

    fn carry_out(
        &self,
        tasks: impl Iterator<Item = (u64, Task)> + Send,
        workers: &Workers<'_>,
        ledger: &mut Ledger,
    ) -> Result<(), StudyError> {
        let ledger = Mutex::new(ledger);
        // A bridge hands tasks out in order, so that few outcomes wait for their turn.
        workers.install(|| {
            tasks.par_bridge().try_for_each(|(position, task)| {
                let outcome = (workers.work)(task);
                ledger.lock().unwrap_or_else(PoisonError::into_inner).enter(position, task, outcome)
            })
        })
    }
}

pub(super) fn run(
    plan: &Plan,
    labels: Vec<String>,
    crew: &impl Crew,
    work: &(dyn Fn(Task) -> Outcome + Sync),
) -> Result<Findings, StudyError> {
    check(plan, &labels).map_err(StudyError::new)?;
    let mut open = Vec::from_iter(0..labels.len());
    let pool = plan.threads.map(|count| ThreadPoolBuilder::new().num_threads(count).build());
    let workers = Workers { pool: crew.agree(pool.transpose().map_err(StudyError::new))?, work };
    let mut ledger = crew.agree(Ledger::open(plan, labels, crew.is_scribe()))?;
    let mut round = 0..plan.replications;
    while !open.is_empty() && !round.is_empty() {
        let first = ledger.expect((round.end - round.start) * open.len() as u64);
        crew.carry_out((first..).zip(tasks(round.clone(), &open)), &workers, &mut ledger)?;
        let Some(goal) = &plan.goal else { break };
        ledger.findings.judge(goal)?;
        open.clone_from(&ledger.findings.imprecise);
        round = round.end..goal.most.min(round.end + round.end.div_ceil(4));
    }
    Ok(ledger.findings)
}

/// Replication by replication, so that a file which is cut short has all the scenarios.
fn tasks(round: Range<u64>, scenarios: &[usize]) -> impl Iterator<Item = Task> + Send {
    round.flat_map(|replication| {
        scenarios.iter().map(move |&scenario| Task { scenario, replication })
    })
}

fn check(plan: &Plan, labels: &[String]) -> Result<(), String> {
    let Plan { replications, confidence, goal, threads, .. } = plan;
    let mut seen = HashSet::new();
    if let Some(label) = labels.iter().find(|label| !seen.insert(*label)) {
        return Err(format!("two scenarios are named `{label}`"));
    }
    let most = goal.as_ref().map_or(*replications, |goal| goal.most);
    let is_attainable = goal.as_ref().is_none_or(|goal| match goal.precision {
        Precision::Absolute(width) | Precision::Relative(width) => width > 0.0,
    });
    let rules = [
        (!labels.is_empty(), "a study needs a scenario".into()),
        (*replications > 0, "a study needs a replication".into()),
        (*threads != Some(0), "a study needs a thread".into()),
        (is_attainable, "a precision is above 0".into()),
        (
            most >= *replications,
            format!("at most {most} replications are fewer than the first {replications}"),
        ),
        (
            *confidence > 0.0 && *confidence < 1.0,
            format!(
                "a level of confidence lies between 0 and 1, as 0.95 does, and {confidence} does not"
            ),
        ),
        (
            most.saturating_mul(labels.len() as u64) <= MOST_REPLICATIONS,
            format!("a study has at most {MOST_REPLICATIONS} replications in all"),
        ),
    ];
    rules.into_iter().try_for_each(|(holds, otherwise)| if holds { Ok(()) } else { Err(otherwise) })
}
