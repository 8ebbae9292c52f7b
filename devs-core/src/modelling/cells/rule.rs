//! The local rule of a cell on a grid, and what it reads.

use super::change::Change;
use super::neighbourhood::Neighbourhood;
use super::occasion::Occasion;
use crate::ports::Message;

/// The local rule of a [`Cell`](super::Cell), in `D` dimensions and the time base `T`.
///
/// Each cell has a value of this type, so it can hold what no neighbour sees, such as the cell's fuel or a random stream.
pub trait Rule<const D: usize = 2, T = f64> {
    /// What the cell shows its neighbours.
    type State: Message + PartialEq;

    /// The state that the cell is to take, and after what delay.
    ///
    /// It is asked at the start, and whenever the cell or a neighbour has changed. If it is asked twice in
    /// one instant, the later answer takes the place of the earlier. So a rule that neither counts nor draws, and
    /// never changes with a delay of 0, gives the same run under both formalisms.
    fn next(
        &mut self,
        own: &Self::State,
        around: Neighbours<'_, Self::State, D>,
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

/// The last known states of a cell's neighbours.
#[derive(Debug)]
pub struct Neighbours<'a, S, const D: usize = 2> {
    pub(super) states: &'a [Option<S>],
    pub(super) neighbourhood: Neighbourhood,
    pub(super) occasion: Occasion<'a, S>,
}

impl<'a, S, const D: usize> Neighbours<'a, S, D> {
    /// Every neighbour's state. At the edge of a bounded grid they are fewer.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &'a S> + use<'a, S, D> {
        self.states.iter().flatten()
    }

    /// How many neighbours are in `state`.
    #[inline]
    pub fn count(&self, state: &S) -> usize
    where
        S: PartialEq,
    {
        self.states.iter().filter(|other| other.as_ref() == Some(state)).count()
    }

    /// The state of the neighbour at this offset, unless that is off the grid or outside the
    /// neighbourhood.
    pub fn at(&self, offset: [isize; D]) -> Option<&'a S> {
        self.states[self.neighbourhood.slot(offset)?].as_ref()
    }

    /// Every neighbour's offset from the cell, with its state.
    pub fn with_offsets(&self) -> impl Iterator<Item = ([isize; D], &'a S)> + use<'a, S, D> {
        let slots = self.neighbourhood.offsets().zip(self.states);
        slots.filter_map(|(offset, state)| Some((offset, state.as_ref()?)))
    }

    /// The state in which the neighbours know the cell itself. It lags only if the cell changes
    /// [at once](Change::at_once).
    pub fn shown(&self) -> &'a S {
        self.occasion.shown
    }

    /// The simulated time, as a number. A rule is not asked just because time has passed.
    #[inline]
    pub fn now(&self) -> f64 {
        self.occasion.now()
    }
}

impl<S, const D: usize> Clone for Neighbours<'_, S, D> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S, const D: usize> Copy for Neighbours<'_, S, D> {}
