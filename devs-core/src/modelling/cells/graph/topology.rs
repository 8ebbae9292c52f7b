//! Named cells, and the directed edges between them.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use crate::base::{Explorable, StateVector};
use crate::event::Shape;

/// The shape of a [`GraphSpace`](crate::cells::GraphSpace): named cells, and directed edges with data of the type `E`. The cell at
/// the end of an edge sees the one at its start.
///
/// ```
/// use devs_core::cells::Graph;
///
/// let roads = Graph::from_iter([("Lyon", "Paris", 465.0), ("Paris", "Lille", 225.0)]).both_ways();
/// let paris = roads.index("Paris").unwrap();
/// assert_eq!(roads.edges_into(paris).count(), 2);
/// ```
///
/// Cells are numbered in the order in which they are first named. An edge may lead from a cell to itself, and two cells may
/// have several edges between them. As a `#[param]`, a graph wires a `Vec` of any models, as a [`Grid`](crate::cells::Grid) does.
#[derive(Clone, PartialEq)]
pub struct Graph<E = f64> {
    nodes: Vec<Node<E>>,
    indices: BTreeMap<String, usize>,
}

#[derive(Clone, PartialEq)]
struct Node<E> {
    name: String,
    /// The start of each edge that ends here.
    edges: Vec<(usize, E)>,
    /// The end of each edge that leads to another cell, and the edge's place among those of that cell.
    listeners: Vec<(usize, usize)>,
}

impl<E> Graph<E> {
    pub(super) fn shape(&self) -> Shape {
        let edges =
            (0..self.len()).flat_map(|to| self.edges_into(to).map(move |(from, _)| [from, to]));
        Shape::Graph {
            names: self.nodes.iter().map(|node| node.name.clone()).collect(),
            edges: edges.collect(),
        }
    }

    /// A graph without cells.
    pub fn new() -> Self {
        Self { nodes: Vec::new(), indices: BTreeMap::new() }
    }

    /// Adds a cell, unless there is one of this name, and returns its index.
    pub fn add_cell(&mut self, name: &str) -> usize {
        self.index(name).unwrap_or_else(|| {
            self.indices.insert(name.into(), self.nodes.len());
            self.nodes.push(Node { name: name.into(), edges: Vec::new(), listeners: Vec::new() });
            self.nodes.len() - 1
        })
    }

    /// Adds an edge, along which `to` sees `from`. It adds those cells too, if they are new.
    pub fn add_edge(&mut self, from: &str, to: &str, data: E) {
        let (from, to) = (self.add_cell(from), self.add_cell(to));
        self.join(from, to, data);
    }

    pub(in crate::modelling::cells) fn join(&mut self, from: usize, to: usize, data: E) {
        let slot = self.nodes[to].edges.len();
        self.nodes[to].edges.push((from, data));
        if from != to {
            self.nodes[from].listeners.push((to, slot));
        }
    }

    /// Adds an edge back, with the same data, for each edge between two cells that have none in that direction.
    #[must_use]
    pub fn both_ways(mut self) -> Self
    where
        E: Clone,
    {
        let mut back = Vec::new();
        for (cell, node) in self.nodes.iter().enumerate() {
            let mut listeners = Vec::from_iter(self.listeners(cell));
            listeners.sort_unstable();
            let one_way = node
                .edges
                .iter()
                .filter(|(from, _)| *from != cell && listeners.binary_search(from).is_err());
            back.extend(one_way.map(|(from, data)| (cell, *from, data.clone())));
        }
        back.into_iter().for_each(|(from, to, data)| self.join(from, to, data));
        self
    }

    /// Adds an edge with this data from each cell to itself, where there is none. A cell that changes
    /// [at once](crate::cells::Change::at_once) needs one to go on changing while its neighbours do not.
    #[must_use]
    pub fn with_self_edges(mut self, data: E) -> Self
    where
        E: Clone,
    {
        for cell in 0..self.len() {
            if self.edges_into(cell).all(|(from, _)| from != cell) {
                self.join(cell, cell, data.clone());
            }
        }
        self
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Whether the graph has no cell.
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// The index of the cell with this name, if there is one.
    pub fn index(&self, name: &str) -> Option<usize> {
        self.indices.get(name).copied()
    }
}

/// Each of these panics if there is no cell with the index.
impl<E> Graph<E> {
    /// The name of a cell.
    #[track_caller]
    pub fn name(&self, index: usize) -> &str {
        &self.nodes[index].name
    }

    /// The start and the data of each edge that ends at a cell, in the order in which they were added.
    #[track_caller]
    pub fn edges_into(&self, index: usize) -> impl Iterator<Item = (usize, &E)> {
        self.nodes[index].edges.iter().map(|(from, data)| (*from, data))
    }

    /// The indices of the other cells that see this one, once for each edge.
    #[track_caller]
    pub fn listeners(&self, index: usize) -> impl Iterator<Item = usize> {
        self.slots(index).map(|(to, _)| to)
    }

    /// Each listener, with the place of the edge among those that end there.
    #[inline]
    pub(super) fn slots(&self, index: usize) -> impl Iterator<Item = (usize, usize)> {
        self.nodes[index].listeners.iter().copied()
    }
}

impl<E> Default for Graph<E> {
    fn default() -> Self {
        Self::new()
    }
}

/// From the start, the end and the data of each edge.
impl<Name: AsRef<str>, E> FromIterator<(Name, Name, E)> for Graph<E> {
    fn from_iter<I: IntoIterator<Item = (Name, Name, E)>>(edges: I) -> Self {
        let mut graph = Self::new();
        edges
            .into_iter()
            .for_each(|(from, to, data)| graph.add_edge(from.as_ref(), to.as_ref(), data));
        graph
    }
}

impl<E> fmt::Debug for Graph<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let edges: usize = self.nodes.iter().map(|node| node.edges.len()).sum();
        f.debug_struct("Graph").field("cells", &self.len()).field("edges", &edges).finish()
    }
}

impl<E: Explorable> Explorable for Graph<E> {
    fn describe(&self, state: &mut StateVector) {
        state.list(&self.nodes, |node, state| {
            (&node.name, &node.edges, &node.listeners).describe(state)
        });
    }
}

#[cfg(feature = "serde")]
mod stored {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Graph, Node, String, Vec};

    /// The listeners are stored too, since their order is that of the messages in a bag.
    #[derive(Serialize, Deserialize)]
    struct StoredNode<Name, Edges, Listeners> {
        name: Name,
        edges: Edges,
        listeners: Listeners,
    }

    impl<E: Serialize> Serialize for Graph<E> {
        fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
            to.collect_seq(self.nodes.iter().map(|Node { name, edges, listeners }| StoredNode {
                name,
                edges,
                listeners,
            }))
        }
    }

    impl<'de, E: Deserialize<'de>> Deserialize<'de> for Graph<E> {
        fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            let stored = Vec::<StoredNode<String, _, _>>::deserialize(from)?;
            let nodes = Vec::from_iter(
                stored.into_iter().map(|StoredNode { name, edges, listeners }| Node {
                    name,
                    edges,
                    listeners,
                }),
            );
            let indices =
                nodes.iter().enumerate().map(|(index, node)| (node.name.clone(), index)).collect();
            let graph = Self { nodes, indices };
            let start_of =
                |(to, slot): (usize, usize)| Some(graph.nodes.get(to)?.edges.get(slot)?.0);
            let fits = |cell| {
                graph.slots(cell).all(|listener| start_of(listener) == Some(cell))
                    && graph.edges_into(cell).all(|(from, _)| from < graph.len())
            };
            if graph.indices.len() != graph.len() || !(0..graph.len()).all(fits) {
                return Err(Error::custom("the names or the edges of a graph do not fit together"));
            }
            Ok(graph)
        }
    }
}
