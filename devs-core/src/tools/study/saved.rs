//! What an interrupted study has left in its CSV file.

use std::collections::{BTreeMap, HashMap};
use std::io::ErrorKind;
use std::string::{String, ToString};
use std::vec::Vec;
use std::{format, fs};

use rayon::prelude::*;

use super::error::StudyError;
use super::plan::Plan;
use super::replication::{Outcome, Task};
use crate::output::spreadsheet::as_text;

pub(super) const HEADER: [&str; 6] =
    ["scenario", "seed", "replication", "measure", "value", "failure"];

type Work<'a> = &'a (dyn Fn(Task) -> Outcome + Sync);

type Row = (String, u64, u64, String, Option<f64>, String);

/// The replications that are whole in the file. The last one there may have been cut.
#[derive(Default)]
pub(super) struct Saved {
    outcomes: HashMap<Task, Outcome>,
    /// How many bytes of the file hold its header and these. It is 0 if the study begins anew.
    pub length: u64,
}

impl Saved {
    /// Runs some of them again with `work`, to see that the model is still the same.
    pub(super) fn load(plan: &Plan, labels: &[String], work: Work<'_>) -> Result<Self, StudyError> {
        let Some(path) = plan.csv.as_ref().filter(|_| plan.resumes) else {
            return Ok(Self::default());
        };
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            read => read.map_err(|error| StudyError::of_io(path, error))?,
        };
        Self::read(&bytes, plan.seed, labels, work)
            .map_err(|reason| StudyError::of_file(path, reason))
    }

    pub(super) fn outcome(&self, task: Task) -> Option<Outcome> {
        self.outcomes.get(&task).cloned()
    }

    pub(super) fn has(&self, task: Task) -> bool {
        self.outcomes.contains_key(&task)
    }

    fn read(bytes: &[u8], seed: u64, labels: &[String], work: Work<'_>) -> Result<Self, String> {
        let header = HEADER.join(",");
        if header.as_bytes().starts_with(bytes) {
            return Ok(Self::default());
        }
        let whole_lines =
            &bytes[..bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1)];
        let mut reader = csv::Reader::from_reader(whole_lines);
        if !reader.headers().is_ok_and(|found| found == HEADER.as_slice()) {
            return Err(format!(
                "a study cannot go on from this, since its first line is not `{header}`"
            ));
        }

        let scenarios: HashMap<_, _> = labels.iter().map(|label| as_text(label)).zip(0..).collect();
        let mut saved = Self {
            outcomes: HashMap::new(),
            length: line_end(whole_lines, reader.position().byte()),
        };
        let mut last = None;
        let mut last_start = saved.length;
        loop {
            let (label, its_seed, replication, measure, value, failure) =
                match reader.deserialize::<Row>().next() {
                    Some(Ok(row)) => row,
                    // A text with a line break in it may have been cut there.
                    Some(Err(_)) if reader.position().byte() == whole_lines.len() as u64 => break,
                    Some(Err(error)) => return Err(error.to_string()),
                    None => break,
                };
            if its_seed != seed {
                return Err(format!("this is a study from seed {its_seed}, and not from {seed}"));
            }
            let Some(&scenario) = scenarios.get(label.as_str()) else {
                return Err(format!("this has a scenario `{label}`, which the study does not"));
            };
            let task = Task { scenario, replication };
            if last.replace(task) != Some(task) {
                last_start = saved.length;
                if saved.outcomes.insert(task, Ok(Vec::new())).is_some() {
                    return Err(format!(
                        "replication {replication} of `{label}` is in two places; have the rows been sorted?"
                    ));
                }
            }
            saved.length = line_end(whole_lines, reader.position().byte());
            match (saved.outcomes.get_mut(&task), value) {
                (Some(Ok(measures)), Some(value)) => measures.push((as_written(measure), value)),
                _ => _ = saved.outcomes.insert(task, Err(as_written(failure))),
            }
        }

        saved.compare(labels, last, work)?;
        // A text that was cut at a line break has no closing quote, though it may be whole otherwise.
        let last_rows = &whole_lines[last_start as usize..saved.length as usize];
        let is_closed = last_rows.iter().filter(|&&byte| byte == b'"').count() % 2 == 0;
        if let Some(last) = last
            && !(is_closed && saved.outcomes[&last] == work(last))
        {
            saved.outcomes.remove(&last);
            saved.length = last_start;
        }
        Ok(saved)
    }

    /// Runs the first replication of each scenario again that did not fail. The `last` may lack measures.
    fn compare(&self, labels: &[String], last: Option<Task>, work: Work<'_>) -> Result<(), String> {
        let mut firsts = BTreeMap::new();
        for (task, _) in self.outcomes.iter().filter(|(_, outcome)| outcome.is_ok()) {
            let first = firsts.entry(task.scenario).or_insert(task.replication);
            *first = task.replication.min(*first);
        }
        let tasks = Vec::from_iter(
            firsts.into_iter().map(|(scenario, replication)| Task { scenario, replication }),
        );
        let differs = |&task: &Task| match (work(task), &self.outcomes[&task]) {
            (Ok(again), Ok(saved)) if Some(task) == last => !again.starts_with(saved),
            (again, saved) => again != *saved,
        };
        tasks.into_par_iter().find_first(differs).map_or(Ok(()), |Task { scenario, replication }| {
            Err(format!(
                "replication {replication} of `{}` now gives other values than here; has the model changed, or the file?",
                labels[scenario]
            ))
        })
    }
}

/// The reader stops between the two bytes of a CRLF.
fn line_end(bytes: &[u8], position: u64) -> u64 {
    position + u64::from(bytes.get(position as usize) == Some(&b'\n'))
}

/// Takes off the apostrophe that keeps a spreadsheet from seeing a formula.
fn as_written(cell: String) -> String {
    match cell.strip_prefix('\'') {
        Some(text) if as_text(text) == cell => text.to_string(),
        _ => cell,
    }
}
