//! The local rule of a cell on a graph, and what it reads.

use crate::base::Explorable;
use crate::modelling::cells::change::Change;
use crate::modelling::cells::occasion::Occasion;
use crate::ports::Message;

/// The local rule of a cell in a [`GraphSpace`](crate::cells::GraphSpace), in the time base `T`.
///
/// Each cell has a value of this type, so it can hold what no neighbour sees, such as a rate or a random stream.
pub trait GraphRule<T = f64> {
    /// What the cell shows its neighbours.
    type State: Message + PartialEq;
    /// The data on an edge, such as a weight.
    type Edge: Clone;

    /// The state that the cell is to take, and after what delay. It is asked as a [`Rule`](crate::cells::Rule::next) is, with one
    /// difference: the output of a cell that changes [at once](Change::at_once) asks its own rule only over an edge to itself.
    fn next(
        &mut self,
        own: &Self::State,
        around: Edges<'_, Self::State, Self::Edge>,
    ) -> Change<Self::State, T>;

    /// The colour of a state on a map, in red, green and blue. By default the map chooses one.
    fn colour(state: &Self::State) -> Option<[u8; 3]>
    where
        Self: Sized,
    {
        let _ = state;
        None
    }
}

/// The edges that end at a cell, each with the last known state of the neighbour at its start.
#[derive(Debug)]
pub struct Edges<'a, S, E = f64> {
    pub(super) edges: &'a [Edge<E, S>],
    pub(super) occasion: Occasion<'a, S>,
}

/// The data of an edge, and what is known of its start.
pub(super) type Edge<E, S> = (E, Neighbour<S>);

#[derive(Clone, Debug, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub(super) enum Neighbour<S> {
    /// No model can send to itself, so the cell looks at what it shows.
    Itself,
    Other(S),
}

impl<'a, S, E> Edges<'a, S, E> {
    /// Every edge's data with its neighbour's state, in the order of [`Graph::edges_into`](crate::cells::Graph::edges_into).
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&'a E, &'a S)> + use<'a, S, E> {
        let shown = self.occasion.shown;
        self.edges.iter().map(move |(data, neighbour)| match neighbour {
            Neighbour::Itself => (data, shown),
            Neighbour::Other(state) => (data, state),
        })
    }

    /// How many edges come from a neighbour in `state`.
    #[inline]
    pub fn count(&self, state: &S) -> usize
    where
        S: PartialEq,
    {
        self.iter().filter(|(_, other)| *other == state).count()
    }

    /// The simulated time, as a number. A rule is not asked just because time has passed.
    #[inline]
    pub fn now(&self) -> f64 {
        self.occasion.now()
    }
}

impl<S, E> Clone for Edges<'_, S, E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S, E> Copy for Edges<'_, S, E> {}
