//! From a file to the entries of a scenario, and the cells that each is for.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::string::ToString;
use std::vec::Vec;
use std::{format, fs};

use serde_json::{Map, Value};

use super::document::Document;
use super::entry::{DEFAULT, Entry};
use super::error::ScenarioError;
use super::json::Mistake;
use super::lattice::{self, Lattice, MOST};
use super::neighbourhood::Neighbourhood;

/// The cells of a space and their neighbours, from a file in the JSON layout of Cadmium. It needs the feature `scenario`.
///
/// [`space`](Self::space) makes a model of it. To take a scenario from a text, `parse` that.
#[derive(Clone, Debug)]
pub struct ScenarioFile {
    pub(super) file: Option<PathBuf>,
    pub(super) layout: Layout,
}

#[derive(Clone, Debug)]
pub(super) enum Layout {
    /// An entry for each cell.
    Graph(Vec<Entry>),
    Grid(GridLayout),
}

#[derive(Clone, Debug)]
pub(super) struct GridLayout {
    pub lattice: Lattice,
    /// The first is the default.
    entries: Vec<(Entry, Neighbourhood)>,
    /// The entry of each cell that is in a `cell_map`, by its index.
    mapped: BTreeMap<usize, usize>,
}

impl ScenarioFile {
    /// Reads a file.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or is no scenario.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, ScenarioError> {
        let file = Some(path.as_ref());
        let bytes = fs::read(&path).map_err(|error| ScenarioError::new("", error).in_file(file))?;
        let (text, _, is_garbled) = encoding_rs::UTF_8.decode(&bytes);
        if is_garbled {
            return Err(ScenarioError::new("", "the text is not UTF-8; save the file as that")
                .in_file(file));
        }
        let scenario: Self = text.parse().map_err(|error: ScenarioError| error.in_file(file))?;
        Ok(Self { file: file.map(Path::to_path_buf), ..scenario })
    }

    /// The number of cells along each axis, if it is a grid. Its cells are numbered with the first coordinate changing
    /// fastest.
    pub fn sides(&self) -> Option<&[usize]> {
        match &self.layout {
            Layout::Graph(_) => None,
            Layout::Grid(grid) => Some(&grid.lattice.sides),
        }
    }
}

impl FromStr for ScenarioFile {
    type Err = ScenarioError;

    fn from_str(text: &str) -> Result<Self, ScenarioError> {
        let Document { scenario, cells } = Document::parse(text)?;
        let (default, others): (Vec<_>, Vec<_>) =
            cells.into_iter().partition(|(name, _)| name == DEFAULT);
        if let Some((name, _)) =
            others.iter().find(|(name, _)| default.is_empty() && name.eq_ignore_ascii_case(DEFAULT))
        {
            return Err(ScenarioError::new(
                format_args!("cells.{name}"),
                "the default entry is `default`, in lower case",
            ));
        }
        let default =
            default.into_iter().next().map_or(Value::Object(Map::new()), |(_, value)| value);
        let first = Entry::new(DEFAULT.to_string(), default.clone(), &default)?;
        let others = others
            .into_iter()
            .map(|(name, own)| Entry::new(name, own, &default))
            .collect::<Result<_, _>>()?;

        let layout = match scenario {
            Some(scenario) => {
                let lattice =
                    Lattice::read(&scenario).map_err(|mistake| mistake.under("scenario"))?;
                Layout::Grid(GridLayout::new(lattice, first, others)?)
            }
            None => graph_layout(&first, others)?,
        };
        Ok(Self { file: None, layout })
    }
}

fn graph_layout(default: &Entry, cells: Vec<Entry>) -> Result<Layout, ScenarioError> {
    for entry in [default].into_iter().chain(&cells) {
        for key in ["cell_map", "neighborhood"] {
            if entry
                .get(&[key.into()])
                .is_some_and(|value| value.as_array().is_some_and(|list| !list.is_empty()))
            {
                let reason =
                    "a list here is for a grid, but the file has no `scenario` with its `shape`";
                return Err(entry.refuse(Mistake::new([key.into()], reason)));
            }
        }
    }
    if cells.is_empty() {
        return Err(ScenarioError::new(
            "cells",
            "there is no cell: name some, or give a `scenario` with the `shape` of a grid",
        ));
    }
    Ok(Layout::Graph(cells))
}

impl GridLayout {
    fn new(lattice: Lattice, default: Entry, others: Vec<Entry>) -> Result<Self, ScenarioError> {
        let mut grid = Self { lattice, entries: Vec::new(), mapped: BTreeMap::new() };
        for entry in [default].into_iter().chain(others) {
            if entry.name != DEFAULT {
                grid.map_cells(&entry)?;
            }
            let neighbourhood = Neighbourhood::read(&entry, &grid.lattice)?;
            grid.entries.push((entry, neighbourhood));
        }
        let neighbours = |entry: usize| grid.entries[entry].1.len() as u64;
        let unmapped = (grid.lattice.len() - grid.mapped.len()) as u64;
        let edges = unmapped * neighbours(0)
            + grid.mapped.values().map(|&entry| neighbours(entry)).sum::<u64>();
        if edges > MOST as u64 {
            let reason = format!(
                "with their neighbourhoods, these cells have {edges} edges; a scenario has at most {MOST}"
            );
            return Err(ScenarioError::new("scenario.shape", reason));
        }
        Ok(grid)
    }

    /// Gives the cells of its `cell_map` to the entry that comes next.
    fn map_cells(&mut self, entry: &Entry) -> Result<(), ScenarioError> {
        if entry.get(&["cell_map".into()]).is_none() {
            let reason = "on a grid, each entry but `default` lists its cells here; write `[]` if it is to have none";
            return Err(entry.refuse(Mistake::new(["cell_map".into()], reason)));
        }
        let positions: Vec<Vec<isize>> = entry.read(&["cell_map".into()])?;
        for (number, position) in positions.iter().enumerate() {
            let refuse =
                |reason| entry.refuse(Mistake::new(["cell_map".into(), number.into()], reason));
            let index = self.lattice.index(position).map_err(refuse)?;
            if let Some(earlier) = self.mapped.insert(index, self.entries.len()) {
                let earlier = self.entries.get(earlier).map_or(entry, |(earlier, _)| earlier);
                return Err(refuse(format!(
                    "{} is in the `cell_map` of `{}` already",
                    lattice::name(position),
                    earlier.name
                )));
            }
        }
        Ok(())
    }

    pub(super) fn entry_of(&self, index: usize) -> &(Entry, Neighbourhood) {
        &self.entries[self.mapped.get(&index).copied().unwrap_or(0)]
    }
}
