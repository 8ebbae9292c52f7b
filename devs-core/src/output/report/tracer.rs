//! The tracer that gathers a report.

use std::collections::BTreeMap;
use std::mem;
use std::string::ToString;
use std::vec::Vec;

use super::early::Early;
use super::lanes::Lanes;
use super::map::Films;
use super::plots::Plots;
use super::run::Run;
use super::summary::Summary;
use super::table::{LONGEST_TEXT, Table};
use super::times::in_base_of;
use crate::base::info::ModelKind;
use crate::base::{AnyTime, Path, TraceError};
use crate::event::{Event, EventKind, Note, Tracer, View};
use crate::output::export::row::Rows;

const MOST_MODELS: usize = 5_000;
const MOST_CELLS: usize = 1 << 20;
/// The cells of a larger space are only on its map.
const MOST_CELLS_LISTED: usize = 36;

/// A tracer that gathers a report: maps, plots of the quantities, a timeline, the diagrams, a table of events, and each
/// model's transition counts and time in each state.
///
/// It keeps the first 5,000 models, their first 200,000 events, and 500 characters of each text. The
/// page says what it left out. Counts, times in each state, plots and maps cover the whole run.
///
/// ```no_run
/// # use devs_core::prelude::*;
/// # #[atomic] #[derive(Clone, Debug)] enum Lamp { #[ta(2)] #[internal(Off)] On, Off }
/// let mut sim = Simulator::classic(Lamp::On)?.trace(devs_core::report::Report::new());
/// sim.run_until(10.0)?;
/// sim.tracer().save("lamp.html")?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Report {
    rows: Rows,
    pub(super) run: Option<Run>,
    pub(super) models: Vec<Summary>,
    numbers: BTreeMap<Path, usize>,
    pub(super) models_left_out: u64,
    pub(super) table: Table,
    pub(super) plots: Plots,
    pub(super) lanes: Lanes,
    pub(super) films: Films,
    /// It is there until a filter's window opens.
    early: Option<Early>,
}

impl Report {
    /// An empty report, for [`Simulator::trace`](crate::Simulator::trace).
    pub fn new() -> Self {
        Self::default()
    }

    fn is_only_mapped(&self, path: &Path) -> bool {
        self.films.cells_around(path).is_some_and(|cells| cells > MOST_CELLS_LISTED)
    }

    fn add_model(&mut self, event: &Event<'_>) {
        if self.is_only_mapped(event.path) || self.numbers.contains_key(event.path) {
            return;
        }
        if self.models.len() == MOST_MODELS {
            self.models_left_out += 1;
        } else {
            self.numbers.insert(event.path.clone(), self.models.len());
            self.models.push(Summary::new(event));
        }
    }

    /// Ends a member of a pool, and gives everything inside it a row of its own.
    fn remove(&mut self, event: &Event<'_>) -> Result<(), TraceError> {
        let mut gone = event.path.inside(&self.numbers);
        gone.sort_by_key(|path| self.numbers[path]);
        for path in &gone {
            self.record(&Event { path, ..*event })?;
            if let Some(number) = self.numbers.remove(path) {
                self.plots.remove(event.time, number);
                self.lanes.remove(event.time, number);
            }
        }
        Ok(())
    }

    /// Takes an event that lies within the window.
    fn take(&mut self, event: &Event<'_>) -> Result<(), TraceError> {
        self.run.iter_mut().for_each(|run| count(run, event));
        match event.kind {
            EventKind::Start { .. } => self.add_model(event),
            EventKind::Step { .. } => self.rows.of(event, |_| Ok(()))?,
            EventKind::Removed { .. } => self.remove(event)?,
            EventKind::Collect { .. } | EventKind::Advance { .. } | EventKind::Done { .. } => {}
            _ => self.record(event)?,
        }
        Ok(())
    }

    fn record(&mut self, event: &Event<'_>) -> Result<(), TraceError> {
        let Some(&number) = self.numbers.get(event.path) else { return Ok(()) };
        let mut variant = None;
        match event.kind {
            EventKind::Initial { state, .. } | EventKind::Transition { state, .. } => {
                variant = state.index();
                self.plots.add_quantities(event.time, number, state.view);
                if matches!(event.model.kind, ModelKind::Processes(_)) {
                    self.lanes.follow(event.time, number, state.view);
                }
            }
            EventKind::Conflict { imminent, selected } if !self.films.is_space(event.path) => {
                self.table.add_tie(event, self.rows.step(), number, imminent, selected);
            }
            _ => {}
        }
        self.rows.of(event, |row| {
            let state = self.models[number].count_row(row.time.0, row.event, variant, row.value);
            self.plots.add_message(&row, number, event.model);
            self.table.add(row, number, state);
            Ok(())
        })
    }

    fn take_early(&mut self, event: &Event<'_>) -> Result<(), TraceError> {
        let is_listed = !self.is_only_mapped(event.path);
        let Some(early) = &mut self.early else { return Ok(()) };
        if let EventKind::Removed { .. } = event.kind {
            early.remove(event.path);
            // It has gone before the report starts, and stays without a state.
            event.path.remove_from(&mut self.numbers);
        } else if is_listed
            && (early.atomic.len() < MOST_MODELS || early.atomic.contains_key(event.path))
        {
            early.keep_state(event, &mut self.rows)?;
        }
        Ok(())
    }

    /// Starts from the early states, once the clock has reached the window.
    fn open_window(&mut self, now: AnyTime) -> Result<(), TraceError> {
        let Some(start) = self.run.as_ref().map(|run| run.start).filter(|start| now >= *start)
        else {
            return Ok(());
        };
        let Some(mut early) = self.early.take() else { return Ok(()) };
        let mut states = Vec::from_iter(mem::take(&mut early.atomic));
        states.sort_by_key(|(path, _)| self.numbers.get(path).copied().unwrap_or(usize::MAX));
        early.take_views().iter().for_each(|(path, view)| self.show(start, path, view));
        states
            .into_iter()
            .try_for_each(|(path, state)| state.introduce(start, &path, |event| self.take(event)))
    }

    fn show(&mut self, time: AnyTime, path: &Path, view: &dyn View) {
        if let Some(&number) = self.numbers.get(path) {
            self.plots.add_quantities(time, number, view);
        }
    }
}

/// Counts the rows that `event` has in a CSV trace.
fn count(run: &mut Run, event: &Event<'_>) {
    run.transitions += u64::from(matches!(event.kind, EventKind::Transition { .. }));
    run.events += match event.kind {
        EventKind::Initial { .. } | EventKind::Transition { .. } | EventKind::Removed { .. } => 1,
        EventKind::Input { bags } | EventKind::Output { bags } => {
            bags.iter().map(|bag| bag.messages().count() as u64).sum()
        }
        _ => 0,
    };
}

impl Tracer for Report {
    fn event(&mut self, event: &Event<'_>) -> Result<(), TraceError> {
        match event.kind {
            EventKind::Begin { formalism } => {
                // One character more shows that a text is cut.
                let rows = Rows::cut_after(LONGEST_TEXT + 1);
                *self = Self {
                    rows,
                    run: Some(Run::new(event, formalism)),
                    films: Films::new(MOST_CELLS),
                    ..Self::default()
                };
            }
            // A panic would skip the flush.
            EventKind::Step { .. } => self.flush(event.time)?,
            _ => {}
        }
        self.films.event(event)?;
        self.take(event)
    }

    fn __note(&mut self, note: Note<'_>) -> Result<(), TraceError> {
        self.films.__note(note)?;
        let Some(run) = &mut self.run else { return Ok(()) };
        match note {
            Note::Only(path) => run.only.push(path.to_string()),
            Note::Since(time) => {
                run.start_from(time);
                self.early = run.is_late.then(Early::default);
            }
            Note::Renamed(begin) => self.event(begin)?,
            Note::Ended(reason) => run.error = Some(reason.to_string()),
            Note::Early(event) => self.take_early(event)?,
            Note::Coupled { time, path, view, is_early: false } => self.show(time, path, view),
            Note::Coupled { path, view, .. } if self.numbers.contains_key(path) => {
                self.early.iter_mut().for_each(|early| early.keep_view(path, view))
            }
            Note::Coupled { .. } => {}
        }
        Ok(())
    }

    fn flush(&mut self, now: AnyTime) -> Result<(), TraceError> {
        self.run.iter_mut().for_each(|run| run.end = in_base_of(run.start, now));
        self.open_window(now)
    }
}
