//! A run as one HTML file that needs no network.
//!
//! ```
//! # use devs_core::prelude::*;
//! # #[atomic] #[derive(Debug)] enum Light { #[ta(1)] #[internal(Off)] On, Off }
//! use devs_core::report::Report;
//!
//! let mut sim = Simulator::classic(Light::On)?.trace(Report::new());
//! sim.run_until(10.0)?;
//! # let file = Vec::new();
//! sim.tracer().write(file)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod page;
mod summary;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::string::{String, ToString};
use std::vec::Vec;

use serde::Serialize;
use summary::Summary;

use crate::export::row::{Row, RowKind, Rows};
use crate::info::ModelInfo;
use crate::trace::{Event, EventKind, FormalismKind, TraceError, Tracer};
use crate::{AnyTime, Path};

const MOST_EVENTS: usize = 200_000;
const MOST_MODELS: usize = 5_000;
const LONGEST_TEXT: usize = 500;

/// A tracer that gathers a report: the diagrams, a timeline, each model's transition counts and time
/// in each state, and a table of events.
///
/// It keeps the first 5,000 models, their first 200,000 events, and 500 characters of each text. The
/// page says what it left out. Counts and times in each state cover the whole run.
#[derive(Debug, Default)]
pub struct Report {
    rows: Rows,
    run: Option<Run>,
    models: Vec<Summary>,
    numbers: BTreeMap<Path, usize>,
    events: Vec<Kept>,
    left_out: LeftOut,
}

#[derive(Debug)]
struct Run {
    name: String,
    root: &'static ModelInfo,
    formalism: FormalismKind,
    start: AnyTime,
    end: AnyTime,
}

/// Time, step, model, kind, port, text, deadline, and the state's number in the model's summary. Times
/// are text, which keeps large `Ticks` exact.
#[derive(Debug, Serialize)]
struct Kept(
    String,
    u64,
    usize,
    RowKind,
    Option<&'static str>,
    String,
    Option<String>,
    Option<usize>,
);

#[derive(Debug, Default, Serialize)]
struct LeftOut {
    models: u64,
    events: u64,
}

impl Report {
    /// An empty report, for [`Simulator::trace`](crate::Simulator::trace).
    pub fn new() -> Self {
        Self::default()
    }

    /// Writes the page, of the run so far.
    ///
    /// # Errors
    ///
    /// If `out` fails, or no simulator has been given this report.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let run =
            self.run.as_ref().ok_or_else(|| io::Error::other("the report has traced no run"))?;
        page::write(self, run, io::BufWriter::new(out))
    }

    fn meet(&mut self, event: &Event<'_>) {
        if self.models.len() == MOST_MODELS {
            self.left_out.models += 1;
        } else {
            self.numbers.insert(event.path.clone(), self.models.len());
            self.models.push(Summary::new(event));
        }
    }

    /// Ends a member of a pool, and gives everything inside it a row of its own.
    fn remove(&mut self, event: &Event<'_>) -> Result<(), TraceError> {
        let mut gone = event.path.inside(&self.numbers);
        gone.sort_by_key(|path| self.numbers[path]);
        gone.iter().try_for_each(|path| {
            let kept = self.keep(&Event { path, ..*event }, None);
            self.numbers.remove(path);
            kept
        })
    }

    /// `variant` is that of the event's state.
    fn keep(&mut self, event: &Event<'_>, variant: Option<usize>) -> Result<(), TraceError> {
        let number = self.numbers.get(event.path).copied();
        if number.is_none() && !matches!(event.kind, EventKind::Step { .. }) {
            return Ok(());
        }
        self.rows.of(event, |Row { time, step, event: kind, port, value, next, .. }| {
            let Some(number) = number else { return Ok(()) };
            let state = self.models[number].note(time.0, kind, variant, value);
            if self.events.len() == MOST_EVENTS {
                self.left_out.events += 1;
            } else {
                let (time, next) = (time.0.to_string(), next.map(|next| next.0.to_string()));
                self.events.push(Kept(time, step, number, kind, port, clipped(value), next, state));
            }
            Ok(())
        })
    }
}

impl Tracer for Report {
    fn event(&mut self, event: &Event<'_>) -> Result<(), TraceError> {
        let variant = match event.kind {
            EventKind::Begin { formalism } => {
                let (name, root, start) = (event.path.to_string(), event.model, event.time);
                *self = Self {
                    run: Some(Run { name, root, formalism, start, end: start }),
                    ..Self::default()
                };
                return Ok(());
            }
            EventKind::Start { .. } => {
                self.meet(event);
                return Ok(());
            }
            EventKind::Step { .. } => {
                // A panic would skip the flush.
                self.flush(event.time)?;
                None
            }
            EventKind::Removed { .. } => return self.remove(event),
            EventKind::Initial { state, .. } | EventKind::Transition { state, .. } => state.index(),
            _ => None,
        };
        self.keep(event, variant)
    }

    fn flush(&mut self, now: AnyTime) -> Result<(), TraceError> {
        self.run.iter_mut().for_each(|run| run.end = now);
        Ok(())
    }
}

fn clipped(text: &str) -> String {
    match text.char_indices().nth(LONGEST_TEXT) {
        Some((end, _)) => std::format!("{}… (cut)", &text[..end]),
        None => text.to_string(),
    }
}
