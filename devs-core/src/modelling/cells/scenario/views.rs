//! One cell or one edge of a scenario, as the modeller's code reads it.

use std::fmt;

use serde::de::DeserializeOwned;

use super::entry::Entry;
use super::error::ScenarioError;
use super::json::{Mistake, Step};
use crate::modelling::cells::change::OutputDelay;

/// What a [`ScenarioFile`](super::ScenarioFile) says of one cell.
#[derive(Clone, Copy, Debug)]
pub struct ScenarioCell<'a> {
    pub(super) name: &'a str,
    pub(super) position: &'a [isize],
    pub(super) entry: &'a Entry,
}

impl<'a> ScenarioCell<'a> {
    /// Its name. On a grid that is its position, as in `(3,-1)`.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// Its coordinates on a grid. On a graph there are none.
    pub fn position(&self) -> &'a [isize] {
        self.position
    }

    /// Its `model`, or else its `cell_type`, or else `default`.
    pub fn model(&self) -> &'a str {
        &self.entry.model
    }

    /// Its `delay`, for [`Change::at_once`](crate::cells::Change::at_once).
    pub fn delay(&self) -> OutputDelay {
        self.entry.delay
    }

    /// Its `state`.
    ///
    /// # Errors
    ///
    /// If that is no `S`, or has a key that `S` does not read.
    pub fn state<S: DeserializeOwned>(&self) -> Result<S, ScenarioError> {
        self.entry.read(&["state".into()])
    }

    /// Its `config`.
    ///
    /// # Errors
    ///
    /// If that is no `C`, or has a key that `C` does not read.
    pub fn config<C: DeserializeOwned>(&self) -> Result<C, ScenarioError> {
        self.entry.read(&["config".into()])
    }

    /// An error of your own about one of its keys, such as `model` or `config.rate`.
    pub fn refuse(&self, key: &str, reason: impl fmt::Display) -> ScenarioError {
        self.entry
            .refuse(Mistake::new(std::vec::Vec::from_iter(key.split('.').map(Step::from)), reason))
    }
}

/// What a [`ScenarioFile`](super::ScenarioFile) says of one neighbour of a cell.
#[derive(Clone, Copy, Debug)]
pub struct ScenarioEdge<'a> {
    pub(super) neighbour: &'a str,
    pub(super) offset: &'a [isize],
    pub(super) cell: ScenarioCell<'a>,
    /// The way from the entry to the vicinity.
    pub(super) steps: &'a [Step],
}

impl<'a> ScenarioEdge<'a> {
    /// The cell that has this neighbour.
    pub fn cell(&self) -> ScenarioCell<'a> {
        self.cell
    }

    /// The neighbour's name.
    pub fn neighbour(&self) -> &'a str {
        self.neighbour
    }

    /// The neighbour's offset from the cell on a grid, on a torus the shorter way round. Just half way round, it is the
    /// way that crosses no edge, as in Cadmium. On a graph it is empty.
    pub fn offset(&self) -> &'a [isize] {
        self.offset
    }

    /// Its vicinity, or the default of `V` if the file gives none.
    ///
    /// # Errors
    ///
    /// If that is no `V`, or has a key that `V` does not read.
    pub fn vicinity<V: DeserializeOwned + Default>(&self) -> Result<V, ScenarioError> {
        self.cell.entry.read_or_default(self.steps)
    }

    /// An error of your own about its vicinity.
    pub fn refuse(&self, reason: impl fmt::Display) -> ScenarioError {
        self.cell.entry.refuse(Mistake::new(self.steps, reason))
    }
}
