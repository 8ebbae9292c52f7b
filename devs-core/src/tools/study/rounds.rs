//! The course of a study. What a round holds depends only on the results before it, so that the number
//! of threads cannot change where a study stops.

use std::ops::Range;
use std::string::String;
use std::vec::Vec;

use rayon::ThreadPoolBuilder;

use super::error::StudyError;
use super::executor::{Executor, Workers};
use super::observations::Observations;
use super::plan::Plan;
use super::recorder::Recorder;
use super::replication::{Outcome, Task};
use super::saved::Saved;

pub(super) fn run(
    plan: &Plan,
    labels: Vec<String>,
    executor: &impl Executor,
    work: &(dyn Fn(Task) -> Outcome + Sync),
) -> Result<Observations, StudyError> {
    executor.share_error(plan.check(&labels).map_err(StudyError::new))?;
    executor.compare_plans(plan, &labels)?;
    let mut open = Vec::from_iter(0..labels.len());
    let pool = plan.threads.map(|count| ThreadPoolBuilder::new().num_threads(count).build());
    let pool = executor.share_error(pool.transpose().map_err(StudyError::new))?;
    let workers = Workers { pool, work };
    let saved = executor.share_error(workers.install(|| Saved::load(plan, &labels, work)))?;
    let workers =
        Workers { work: &|task| saved.outcome(task).unwrap_or_else(|| work(task)), ..workers };
    let mut recorder =
        executor.share_error(Recorder::open(plan, labels, &saved, executor.is_root()))?;
    let mut round = 0..plan.replications;
    while !open.is_empty() {
        let first = recorder.announce((round.end - round.start) * open.len() as u64);
        executor.execute((first..).zip(tasks(round.clone(), &open)), &workers, &mut recorder)?;
        recorder.observations.check_precision(&plan.goals, &open)?;
        let done = round.end;
        recorder.observations.advance_contest(done)?;
        open.retain(|&scenario| {
            let Observations { scenarios, contest, .. } = &recorder.observations;
            scenarios[scenario].missed_goals.iter().any(|&goal| plan.goals[goal].most > done)
                || contest.as_ref().is_some_and(|contest| contest.wants(scenario))
        });
        // A round ends at the limit of any goal, so that none is exceeded for its own sake.
        let limits = plan.limits().filter(|&most| most > done);
        round = done..limits.fold(done + done.div_ceil(4), u64::min);
    }
    Ok(recorder.observations)
}

/// Replication by replication, so that a file which is cut short has all the scenarios.
fn tasks(round: Range<u64>, scenarios: &[usize]) -> impl Iterator<Item = Task> + Send {
    round.flat_map(|replication| {
        scenarios.iter().map(move |&scenario| Task { scenario, replication })
    })
}
