//! Records outcomes in the order of the plan, whatever the order in which they finish.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::string::String;
use std::time::{Duration, Instant};
use std::vec::Vec;

use indicatif::{ProgressBar, ProgressStyle};

use super::error::StudyError;
use super::observations::Observations;
use super::plan::Plan;
use super::replication::{Outcome, Task};
use super::saved::{HEADER, Saved};
use crate::output::spreadsheet::{as_text, cause};

const BAR_FIRST_SHOWN: Duration = Duration::from_millis(500);

pub(super) struct Recorder<'a> {
    pub observations: Observations,
    csv: Option<(PathBuf, csv::Writer<File>)>,
    /// What the file holds already.
    saved: &'a Saved,
    /// The outcomes that wait for an earlier one, by their position among all tasks.
    out_of_order: BTreeMap<u64, (Task, Outcome)>,
    recorded: u64,
    bar: ProgressBar,
    started: Instant,
}

impl<'a> Recorder<'a> {
    /// Only the root among several processes writes the file and draws the bar.
    pub(super) fn open(
        plan: &Plan,
        labels: Vec<String>,
        saved: &'a Saved,
        is_root: bool,
    ) -> Result<Self, StudyError> {
        let csv = plan.csv.clone().filter(|_| is_root).map(|path| {
            open(&path, saved)
                .map_err(|error| StudyError::of_io(&path, error))
                .map(|out| (path, out))
        });
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} replications, {eta} left");
        let bar = if is_root { ProgressBar::new(0) } else { ProgressBar::hidden() };
        Ok(Self {
            observations: Observations::new(plan, labels),
            csv: csv.transpose()?,
            saved,
            out_of_order: BTreeMap::new(),
            recorded: 0,
            bar: bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar())),
            started: Instant::now(),
        })
    }

    /// Announces this many more tasks, and returns the position of the first.
    pub(super) fn announce(&mut self, tasks: u64) -> u64 {
        let first = self.recorded;
        self.bar.update(|state| state.set_len(first + tasks));
        first
    }

    pub(super) fn record(
        &mut self,
        position: u64,
        task: Task,
        outcome: Outcome,
    ) -> Result<(), StudyError> {
        self.out_of_order.insert(position, (task, outcome));
        while let Some((task, outcome)) = self.out_of_order.remove(&self.recorded) {
            self.recorded += 1;
            if let Some((path, out)) = &mut self.csv
                && !self.saved.has(task)
            {
                write(out, &self.observations, task, &outcome)
                    .map_err(|error| StudyError::of_io(path, error))?;
            }
            self.observations.add(task, outcome);
        }
        if self.started.elapsed() > BAR_FIRST_SHOWN {
            self.bar.set_position(self.recorded + self.out_of_order.len() as u64);
        }
        Ok(())
    }
}

fn open(path: &Path, saved: &Saved) -> io::Result<csv::Writer<File>> {
    if saved.length > 0 {
        let file = File::options().append(true).open(path)?;
        file.set_len(saved.length)?;
        return Ok(csv::Writer::from_writer(file));
    }
    let mut out = csv::Writer::from_writer(File::create(path)?);
    out.write_record(HEADER).map_err(cause)?;
    out.flush().map(|()| out)
}

/// Flushes, so that a study that is cut short keeps what it has found.
fn write(
    out: &mut csv::Writer<File>,
    observations: &Observations,
    task: Task,
    outcome: &Outcome,
) -> io::Result<()> {
    let scenario = as_text(&observations.scenarios[task.scenario].label);
    let mut row = |measure, value: Option<f64>, failure| {
        let row = (
            &scenario,
            observations.seed,
            task.replication,
            as_text(measure),
            value,
            as_text(failure),
        );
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
