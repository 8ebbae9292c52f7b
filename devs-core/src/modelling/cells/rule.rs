//! The local rule of a cell: what it reads, and what it answers.

use super::neighbourhood::Neighbourhood;
use crate::ports::Message;

/// The local rule of a [`Cell`](super::Cell), in `D` dimensions and the time base `T`.
///
/// Each cell has a value of this type, so it can hold what does not change, such as the cell's fuel.
pub trait Rule<const D: usize = 2, T = f64> {
    /// What the cell shows its neighbours.
    type State: Message + PartialEq;

    /// The state that the cell is to take, and after what delay.
    ///
    /// It is asked at the start, and whenever the cell or a neighbour has changed. If it is asked twice in
    /// one instant, the later answer takes the place of the earlier. So a rule that keeps no count, and
    /// never changes with a delay of 0, gives the same run under both formalisms.
    fn next(
        &mut self,
        own: &Self::State,
        around: Neighbours<'_, Self::State, D>,
    ) -> Change<Self::State, T>;
}

/// The answer of a [`Rule`]. If the cell would end in `state` anyway, nothing happens, and no delay
/// starts again.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Change<S, T = f64> {
    pub(super) state: S,
    pub(super) delay: T,
    pub(super) is_inertial: bool,
}

impl<S, T> Change<S, T> {
    /// The change happens whatever the rule says meanwhile, so even a short pulse comes through. It
    /// replaces only changes that it would overtake.
    pub fn transport(state: S, delay: T) -> Self {
        Self { state, delay, is_inertial: false }
    }

    /// The change replaces every one that is on its way. So a state comes through only if the rule asks
    /// for it throughout the delay.
    pub fn inertial(state: S, delay: T) -> Self {
        Self { state, delay, is_inertial: true }
    }
}

/// The last known states of a cell's neighbours.
#[derive(Debug)]
pub struct Neighbours<'a, S, const D: usize = 2> {
    pub(super) states: &'a [Option<S>],
    pub(super) neighbourhood: Neighbourhood,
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
        self.iter().filter(|other| *other == state).count()
    }

    /// The state of the neighbour at this offset, unless that is off the grid or outside the
    /// neighbourhood.
    pub fn at(&self, offset: [isize; D]) -> Option<&'a S> {
        self.states[self.neighbourhood.slot(offset)?].as_ref()
    }
}

impl<S, const D: usize> Clone for Neighbours<'_, S, D> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S, const D: usize> Copy for Neighbours<'_, S, D> {}
