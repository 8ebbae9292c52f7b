//! From a scenario to its space.

use std::collections::BTreeMap;
use std::string::String;
use std::vec::Vec;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::entry::Entry;
use super::error::ScenarioError;
use super::file::{GridLayout, Layout, ScenarioFile};
use super::json::Mistake;
use super::lattice;
use super::views::{ScenarioCell, ScenarioEdge};
use crate::base::Time;
use crate::modelling::cells::graph::{Graph, GraphRule, GraphSpace};

impl ScenarioFile {
    /// A space in which `make` gives each cell its rule and its first state. The data on an edge is its vicinity.
    ///
    /// # Errors
    ///
    /// If `make` fails, a neighbour is no cell, or a vicinity is no `R::Edge`.
    pub fn space<R, T: Time>(
        &self,
        make: impl FnMut(ScenarioCell<'_>) -> Result<(R, R::State), ScenarioError>,
    ) -> Result<GraphSpace<R, T>, ScenarioError>
    where
        R: GraphRule<T, Edge: DeserializeOwned + Default>,
    {
        self.space_with_edges(make, |edge| edge.vicinity())
    }

    /// The same, where `make_edge` gives the data on each edge. It can read the neighbour's offset or name.
    ///
    /// # Errors
    ///
    /// If one of the two functions fails, or a neighbour is no cell.
    pub fn space_with_edges<R: GraphRule<T>, T: Time>(
        &self,
        mut make: impl FnMut(ScenarioCell<'_>) -> Result<(R, R::State), ScenarioError>,
        make_edge: impl FnMut(ScenarioEdge<'_>) -> Result<R::Edge, ScenarioError>,
    ) -> Result<GraphSpace<R, T>, ScenarioError> {
        let build = || {
            let graph = match &self.layout {
                Layout::Graph(cells) => named_graph(cells, make_edge)?,
                Layout::Grid(grid) => grid_graph(grid, make_edge)?,
            };
            let mut next = 0;
            GraphSpace::try_new(graph, |name| {
                let (entry, position) = match &self.layout {
                    Layout::Graph(cells) => (&cells[next], Vec::new()),
                    Layout::Grid(grid) => (&grid.entry_of(next).0, grid.lattice.position(next)),
                };
                next += 1;
                make(ScenarioCell { name, position: &position, entry })
            })
        };
        build().map_err(|error: ScenarioError| error.in_file(self.file.as_deref()))
    }
}

fn named_graph<E>(
    cells: &[Entry],
    mut make_edge: impl FnMut(ScenarioEdge<'_>) -> Result<E, ScenarioError>,
) -> Result<Graph<E>, ScenarioError> {
    let mut graph = Graph::new();
    cells.iter().for_each(|entry| _ = graph.add_cell(&entry.name));
    for (index, entry) in cells.iter().enumerate() {
        let cell = ScenarioCell { name: &entry.name, position: &[], entry };
        // By name, since whether a `Value` keeps the order of a file is up to a feature that any crate can ask for.
        let neighbours: BTreeMap<String, Value> =
            entry.read_or_default(&["neighborhood".into()])?;
        for neighbour in neighbours.keys() {
            let steps = ["neighborhood".into(), neighbour.as_str().into()];
            let from = graph.index(neighbour).ok_or_else(|| {
                entry.refuse(Mistake::new(steps.clone(), "no cell has this name"))
            })?;
            graph.join(
                from,
                index,
                make_edge(ScenarioEdge { neighbour, offset: &[], cell, steps: &steps })?,
            );
        }
    }
    Ok(graph)
}

fn grid_graph<E>(
    grid: &GridLayout,
    mut make_edge: impl FnMut(ScenarioEdge<'_>) -> Result<E, ScenarioError>,
) -> Result<Graph<E>, ScenarioError> {
    let lattice = &grid.lattice;
    let mut graph = Graph::new();
    (0..lattice.len())
        .for_each(|index| _ = graph.add_cell(&lattice::name(&lattice.position(index))));
    for index in 0..lattice.len() {
        let (entry, neighbourhood) = grid.entry_of(index);
        let position = lattice.position(index);
        let cell = ScenarioCell { name: &lattice::name(&position), position: &position, entry };
        for (from, shape) in neighbourhood.around(&position, lattice) {
            let steps = &["neighborhood".into(), shape.into(), "vicinity".into()];
            let offset = &lattice.offset(&position, from);
            let data =
                make_edge(ScenarioEdge { neighbour: graph.name(from), offset, cell, steps })?;
            graph.join(from, index, data);
        }
    }
    Ok(graph)
}
