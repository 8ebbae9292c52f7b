//! Where outcomes are entered: in the order of the plan, whatever the order in which they finish.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::string::String;
use std::time::{Duration, Instant};
use std::vec::Vec;

use indicatif::{ProgressBar, ProgressStyle};

use super::Plan;
use super::error::StudyError;
use super::replication::{Outcome, Task};
use super::results::Findings;
use crate::output::spreadsheet::{as_text, cause};

const BAR_FIRST_SHOWN: Duration = Duration::from_millis(500);

pub(super) struct Ledger {
    pub findings: Findings,
    csv: Option<(PathBuf, csv::Writer<File>)>,
    /// The outcomes that are ahead of their turn, by their position among all tasks.
    early: BTreeMap<u64, (Task, Outcome)>,
    entered: u64,
    bar: ProgressBar,
    started: Instant,
}

impl Ledger {
    /// Only the `scribe` among several processes writes the file and draws the bar.
    pub(super) fn open(
        plan: &Plan,
        labels: Vec<String>,
        is_scribe: bool,
    ) -> Result<Self, StudyError> {
        let csv = plan.csv.clone().filter(|_| is_scribe).map(|path| {
            let start = || {
                let mut out = csv::Writer::from_writer(File::create(&path)?);
                let header = ["scenario", "seed", "replication", "measure", "value", "failure"];
                out.write_record(header).map_err(cause)?;
                out.flush().map(|()| out)
            };
            start().map_err(|error| StudyError::of_file(&path, error)).map(|out| (path, out))
        });
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} replications, {eta} left");
        let bar = if is_scribe { ProgressBar::new(0) } else { ProgressBar::hidden() };
        Ok(Self {
            findings: Findings::new(plan, labels),
            csv: csv.transpose()?,
            early: BTreeMap::new(),
            entered: 0,
            bar: bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar())),
            started: Instant::now(),
        })
    }

    /// Announces this many more tasks, and returns the position of the first.
    pub(super) fn expect(&mut self, tasks: u64) -> u64 {
        let first = self.entered;
        self.bar.update(|state| state.set_len(first + tasks));
        first
    }

    pub(super) fn enter(
        &mut self,
        position: u64,
        task: Task,
        outcome: Outcome,
    ) -> Result<(), StudyError> {
        self.early.insert(position, (task, outcome));
        while let Some((task, outcome)) = self.early.remove(&self.entered) {
            self.entered += 1;
            if let Some((path, out)) = &mut self.csv {
                write(out, &self.findings, task, &outcome)
                    .map_err(|error| StudyError::of_file(path, error))?;
            }
            self.findings.add(task, outcome);
        }
        if self.started.elapsed() > BAR_FIRST_SHOWN {
            self.bar.set_position(self.entered + self.early.len() as u64);
        }
        Ok(())
    }
}

/// Flushes, so that a study that is cut short keeps what it has found.
fn write(
    out: &mut csv::Writer<File>,
    findings: &Findings,
    task: Task,
    outcome: &Outcome,
) -> io::Result<()> {
    let scenario = as_text(&findings.scenarios[task.scenario].label);
    let mut row = |measure, value: Option<f64>, failure| {
        let row =
            (&scenario, findings.seed, task.replication, as_text(measure), value, as_text(failure));
        out.serialize(row).map_err(cause)
    };
    match outcome {
        Ok(measures) => {
            measures.iter().try_for_each(|(name, value)| row(name, Some(*value), ""))?
        }
        Err(reason) => row("", None, reason)?,
    }
    out.flush()
}
