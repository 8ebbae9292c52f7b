//! The last known states of a cell's neighbours on a grid, by slot.

use alloc::boxed::Box;

use super::neighbourhood::Neighbourhood;

/// The slots of the usual neighbourhoods in the plane, and of von Neumann's in space.
const FEW: usize = 8;

/// A slot is empty where the grid has ended, and past the end of the neighbourhood.
#[derive(Clone)]
pub(super) enum Known<S> {
    Few(Neighbourhood, [Option<S>; FEW]),
    Many(Box<Many<S>>),
}

/// It lies behind one thin pointer, which keeps a cell with a small state small.
#[derive(Clone)]
pub(super) struct Many<S> {
    neighbourhood: Neighbourhood,
    slots: Box<[Option<S>]>,
}

impl<S> Known<S> {
    pub(super) fn new(
        neighbourhood: Neighbourhood,
        mut slots: impl ExactSizeIterator<Item = Option<S>>,
    ) -> Self {
        if slots.len() <= FEW {
            Self::Few(neighbourhood, core::array::from_fn(|_| slots.next().flatten()))
        } else {
            Self::Many(Box::new(Many { neighbourhood, slots: slots.collect() }))
        }
    }

    /// Calls `read`, which is compiled apart for the few slots, so that its loops are unrolled.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn read<'a, R>(
        &'a self,
        read: impl FnOnce(Neighbourhood, &'a [Option<S>]) -> R,
    ) -> R {
        match self {
            Self::Few(neighbourhood, slots) => read(*neighbourhood, slots),
            Self::Many(many) => read(many.neighbourhood, &many.slots),
        }
    }

    #[inline]
    pub(super) fn learn(&mut self, slot: usize, state: S) {
        match self {
            Self::Few(_, slots) => slots[slot] = Some(state),
            Self::Many(many) => many.slots[slot] = Some(state),
        }
    }
}
