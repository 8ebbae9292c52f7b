//! Cells, wired by a graph.

use alloc::vec::Vec;
use core::convert::Infallible;
use core::fmt;
use core::ops::Index;

use devs_macros::coupled;

use super::cell::GraphCell;
use super::rule::GraphRule;
use super::topology::Graph;
use crate::base::{Explorable, StateVector, Time};

coupled! {
    crate = crate;
    /// A cell for each of those of a [`Graph`]. Index it with a name to read one.
    ///
    /// ```
    /// # use devs_core::prelude::*;
    /// use devs_core::cells::{Change, Edges, Graph, GraphRule, GraphSpace};
    ///
    /// struct Gossip;
    ///
    /// impl GraphRule for Gossip {
    ///     type State = bool;
    ///     type Edge = f64;
    ///
    ///     fn next(&mut self, &knows: &bool, around: Edges<'_, bool>) -> Change<bool> {
    ///         Change::transport(knows || around.iter().any(|(_, knows)| *knows), 1.0)
    ///     }
    /// }
    ///
    /// let graph = Graph::from_iter([("Ada", "Ben", 1.0)]);
    /// let mut sim = Simulator::parallel(GraphSpace::new(graph, |name| (Gossip, name == "Ada")))?;
    /// sim.run()?;
    /// assert!(sim.model()["Ben"].state());
    /// # Ok::<(), devs_core::Error>(())
    /// ```
    #[time(T)]
    #[__shape(self.graph.shape())]
    #[inputs(
        /// The index of a cell, and the state that it is to take at once.
        set: (usize, R::State),
    )]
    #[outputs(
        /// The index of a cell that has changed, and its new state.
        changed: (usize, R::State),
    )]
    #[derive(Clone)]
    #[cfg_attr(
        feature = "serde",
        derive(serde::Serialize, serde::Deserialize),
        serde(bound(
            serialize = "GraphCell<R, T>: serde::Serialize, R::Edge: serde::Serialize",
            deserialize = "GraphCell<R, T>: serde::Deserialize<'de>, R::Edge: serde::Deserialize<'de>"
        ))
    )]
    pub struct GraphSpace<R: GraphRule<T>, T: Time = f64> {
        cells: Vec<GraphCell<R, T>>,
        #[param] graph: Graph<R::Edge>,
    }
    couplings {
        self.set((i, state)) -> cells[i].set(state);
        cells[i].changed(state) -> cells[j].neighbour((slot, state)) for (j, slot) in self.graph.slots(i);
        cells[i].changed(state) -> self.changed((i, state));
    }
}

impl<R: GraphRule<T>, T: Time> GraphSpace<R, T> {
    /// A space in which `make` gives each name its rule and its first state. It is asked in the order of the indices.
    pub fn new(graph: Graph<R::Edge>, mut make: impl FnMut(&str) -> (R, R::State)) -> Self {
        let Ok(space) = Self::try_new(graph, |name| Ok::<_, Infallible>(make(name)));
        space
    }

    /// The same, where `make` may fail, as when it looks a name up in a table.
    ///
    /// # Errors
    ///
    /// The first of `make`.
    pub fn try_new<E>(
        graph: Graph<R::Edge>,
        make: impl FnMut(&str) -> Result<(R, R::State), E>,
    ) -> Result<Self, E> {
        let (rules, states): (Vec<_>, Vec<_>) =
            (0..graph.len()).map(|index| graph.name(index)).map(make).collect::<Result<_, E>>()?;
        let cells = rules
            .into_iter()
            .enumerate()
            .map(|(index, rule)| GraphCell::new(&graph, index, rule, &states));
        Ok(Self { cells: cells.collect(), graph })
    }

    /// The graph.
    pub fn graph(&self) -> &Graph<R::Edge> {
        &self.graph
    }

    /// The cells, by index.
    pub fn cells(&self) -> &[GraphCell<R, T>] {
        &self.cells
    }

    /// The rule of the cell with this name, for an [`edit`](crate::Simulator::edit). A change counts from when the rule is next
    /// asked.
    pub fn rule_mut(&mut self, name: &str) -> Option<&mut R> {
        Some(&mut self.cells[self.graph.index(name)?].rule)
    }
}

/// Panics if no cell has the name.
impl<R: GraphRule<T>, T: Time> Index<&str> for GraphSpace<R, T> {
    type Output = GraphCell<R, T>;

    #[track_caller]
    fn index(&self, name: &str) -> &Self::Output {
        let Some(index) = self.graph.index(name) else { panic!("the space has no cell `{name}`") };
        &self.cells[index]
    }
}

impl<R: GraphRule<T>, T: Time> fmt::Debug for GraphSpace<R, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GraphSpace")
            .field("graph", &self.graph)
            .field("cells", &self.cells)
            .finish()
    }
}

impl<R: GraphRule<T, Edge: Explorable>, T: Time> Explorable for GraphSpace<R, T>
where
    GraphCell<R, T>: Explorable,
{
    fn describe(&self, state: &mut StateVector) {
        (&self.cells, &self.graph).describe(state);
    }
}
