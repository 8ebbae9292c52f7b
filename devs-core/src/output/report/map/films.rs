//! Films every cell space of a run.

use std::collections::BTreeMap;
use std::string::ToString;
use std::vec::Vec;

use super::film::{Film, cells_of};
use crate::base::{AnyTime, Path, Segment, TraceError};
use crate::event::{Event, EventKind, Note, Shape, Tracer};
use crate::output::export::row::Rows;
use crate::output::report::times::in_base_of;

const MOST_FILMS: usize = 8;
const LONGEST_STATE: usize = 200;

/// The field of a space that holds its cells.
const CELLS: &str = "cells";

#[derive(Debug, Default)]
pub(in crate::output::report) struct Films {
    pub(super) all: Vec<Film>,
    /// How many spaces have no film, for want of room.
    pub left_out: usize,
    /// The film of each space, by its path.
    spaces: BTreeMap<Vec<Segment>, usize>,
    /// For so many more cells.
    room: usize,
    since: Option<AnyTime>,
    has_seen_a_step: bool,
    rows: Rows,
}

impl Films {
    pub(in crate::output::report) fn new(most_cells: usize) -> Self {
        Self { room: most_cells, rows: Rows::cut_after(LONGEST_STATE), ..Self::default() }
    }

    pub(in crate::output::report) fn is_space(&self, path: &Path) -> bool {
        self.spaces.contains_key(path.segments())
    }

    /// If `path` is that of a cell, the size of its space.
    pub(in crate::output::report) fn cells_around(&self, path: &Path) -> Option<usize> {
        self.find(path).map(|(film, _)| self.all[film].first.len())
    }

    /// The film and the index of a cell.
    fn find(&self, path: &Path) -> Option<(usize, usize)> {
        let (cell, space) =
            path.segments().split_last().filter(|(cell, _)| cell.name() == CELLS)?;
        Some((*self.spaces.get(space)?, cell.index()?))
    }

    fn add_space(&mut self, time: AnyTime, path: &Path, shape: Shape) {
        let cells = cells_of(&shape);
        if cells > self.room || self.all.len() == MOST_FILMS {
            self.left_out += 1;
        } else if cells > 0 {
            self.room -= cells;
            let start =
                self.since.map(|since| in_base_of(time, since)).filter(|since| *since > time);
            self.spaces.insert(path.segments().to_vec(), self.all.len());
            self.all.push(Film::new(path.to_string(), shape, start.unwrap_or(time)));
        }
    }

    fn take(&mut self, event: &Event<'_>, is_early: bool) -> Result<(), TraceError> {
        let (EventKind::Initial { state, .. } | EventKind::Transition { state, .. }) = event.kind
        else {
            return Ok(());
        };
        let Some((film, cell)) = self.find(event.path) else { return Ok(()) };
        let film = &mut self.all[film];
        self.rows.of(event, |row| {
            let text = match &film.shape {
                // Such a cell says its name first.
                Shape::Graph { names, .. } => {
                    row.value.get(names[cell].len() + ": ".len()..).unwrap_or_default()
                }
                Shape::Grid { .. } => row.value,
            };
            let state = film.states.number(text, || state.view.colour());
            match event.kind {
                EventKind::Transition { .. } if !is_early => film.change(event.time, cell, state),
                _ => film.start_with(cell, state),
            }
            Ok(())
        })
    }
}

impl Tracer for Films {
    fn event(&mut self, event: &Event<'_>) -> Result<(), TraceError> {
        self.has_seen_a_step |= matches!(event.kind, EventKind::Step { .. });
        self.take(event, false)
    }

    fn __note(&mut self, note: Note<'_>) -> Result<(), TraceError> {
        match note {
            Note::Since(time) => self.since = Some(time),
            Note::Early(event) => self.take(event, true)?,
            Note::Coupled { time, path, view, .. } => {
                view.shape().into_iter().for_each(|shape| self.add_space(time, path, shape))
            }
            Note::Renamed(_) if self.has_seen_a_step => {
                return Err(TraceError::new(
                    "a report or a map cannot follow a new name; call `named` before the first step",
                ));
            }
            Note::Only(_) | Note::Renamed(_) | Note::Ended(_) => {}
        }
        Ok(())
    }
}
