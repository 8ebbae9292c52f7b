//! The tracer that gathers a report.

use std::collections::BTreeMap;
use std::string::{String, ToString};
use std::vec::Vec;

use serde::Serialize;

use super::summary::{LONGEST_TEXT, Summary, clipped};
use crate::base::info::ModelInfo;
use crate::base::{AnyTime, FormalismKind, Path, TraceError};
use crate::event::{Event, EventKind, Tracer};
use crate::output::export::row::{Row, RowKind, Rows};

const MOST_EVENTS: usize = 200_000;
const MOST_MODELS: usize = 5_000;

/// A tracer that gathers a report: the diagrams, a timeline, each model's transition counts and time
/// in each state, and a table of events.
///
/// It keeps the first 5,000 models, their first 200,000 events, and 500 characters of each text. The
/// page says what it left out. Counts and times in each state cover the whole run.
#[derive(Debug, Default)]
pub struct Report {
    rows: Rows,
    pub(super) run: Option<Run>,
    pub(super) models: Vec<Summary>,
    numbers: BTreeMap<Path, usize>,
    pub(super) events: Vec<StoredRow>,
    pub(super) left_out: LeftOut,
}

#[derive(Debug)]
pub(super) struct Run {
    pub(super) name: String,
    pub(super) root: &'static ModelInfo,
    pub(super) formalism: FormalismKind,
    pub(super) start: AnyTime,
    pub(super) end: AnyTime,
}

/// Time, step, model, kind, port, text, deadline, and the state's number in the model's summary. Times
/// are text, which keeps large `Ticks` exact.
#[derive(Debug, Serialize)]
pub(super) struct StoredRow(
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
pub(super) struct LeftOut {
    models: u64,
    events: u64,
}

impl Report {
    /// An empty report, for [`Simulator::trace`](crate::Simulator::trace).
    pub fn new() -> Self {
        Self::default()
    }

    fn add_model(&mut self, event: &Event<'_>) {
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
            let recorded = self.record(&Event { path, ..*event }, None);
            self.numbers.remove(path);
            recorded
        })
    }

    /// `variant` is that of the event's state.
    fn record(&mut self, event: &Event<'_>, variant: Option<usize>) -> Result<(), TraceError> {
        let number = self.numbers.get(event.path).copied();
        if number.is_none() && !matches!(event.kind, EventKind::Step { .. }) {
            return Ok(());
        }
        self.rows.of(event, |Row { time, step, event: kind, port, value, next, .. }| {
            let Some(number) = number else { return Ok(()) };
            let state = self.models[number].count_row(time.0, kind, variant, value);
            if self.events.len() == MOST_EVENTS {
                self.left_out.events += 1;
            } else {
                let time = time.0.to_string();
                let next = next.map(|next| next.0.to_string());
                self.events.push(StoredRow(
                    time,
                    step,
                    number,
                    kind,
                    port,
                    clipped(value),
                    next,
                    state,
                ));
            }
            Ok(())
        })
    }
}

impl Tracer for Report {
    fn event(&mut self, event: &Event<'_>) -> Result<(), TraceError> {
        let variant = match event.kind {
            EventKind::Begin { formalism } => {
                let run = Run {
                    name: event.path.to_string(),
                    root: event.model,
                    formalism,
                    start: event.time,
                    end: event.time,
                };
                // One character more shows that a text is cut.
                let rows = Rows::cut_after(LONGEST_TEXT + 1);
                *self = Self { rows, run: Some(run), ..Self::default() };
                return Ok(());
            }
            EventKind::Start { .. } => {
                self.add_model(event);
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
        self.record(event, variant)
    }

    fn flush(&mut self, now: AnyTime) -> Result<(), TraceError> {
        self.run.iter_mut().for_each(|run| run.end = now);
        Ok(())
    }
}
