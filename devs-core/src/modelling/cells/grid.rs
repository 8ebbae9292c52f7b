//! Who is whose neighbour.

use alloc::vec::Vec;
use core::fmt;

use super::neighbourhood::{Metric, Neighbourhood};
use crate::base::Explorable;

const MOST_CELLS: usize = 1 << 30;
/// The most cells in the box around a neighbourhood.
pub(super) const MOST_CANDIDATES: usize = 1 << 20;

/// The shape of a cell space in `D` dimensions. As a `#[param]` it wires a `Vec` of any models:
///
/// ```
/// # use devs_core::{cells::Grid, prelude::*};
/// # #[atomic] #[inputs(heard: u8)] #[outputs(call: u8)] #[derive(Debug)] enum Frog { Quiet }
/// coupled! {
///     #[derive(Debug)]
///     struct Pond { frogs: Vec<Frog>, #[param] grid: Grid }
///     couplings { frogs[i].call -> frogs[j].heard for j in self.grid.neighbours(i); }
/// }
/// ```
///
/// Cells are numbered with the first coordinate changing fastest, so `[x, y]` goes row by row. A cell is
/// never its own neighbour. On a wrapped grid so small that two offsets lead to one cell, that cell is a
/// neighbour twice.
#[derive(Clone, PartialEq, Eq, Explorable)]
#[explore(crate = crate)]
pub struct Grid<const D: usize = 2> {
    sides: [usize; D],
    is_wrapped: bool,
    pub(super) neighbourhood: Neighbourhood,
    #[explore(skip)]
    offsets: Vec<[isize; D]>,
    /// What each offset adds to the index of a cell that is far from the edges.
    #[explore(skip)]
    strides: Vec<isize>,
}

/// Each constructor makes a bounded grid of radius 1.
///
/// # Panics
///
/// If there are more than 2³⁰ cells, or the box around a neighbourhood holds more than 2²⁰.
impl<const D: usize> Grid<D> {
    /// Neighbours touch, if only at a corner: 8 in the plane.
    #[track_caller]
    pub fn moore(sides: [usize; D]) -> Self {
        Self::new(sides, false, Neighbourhood { metric: Metric::Moore, radius: 1 })
    }

    /// Neighbours share a side: 4 in the plane.
    #[track_caller]
    pub fn von_neumann(sides: [usize; D]) -> Self {
        Self::new(sides, false, Neighbourhood { metric: Metric::VonNeumann, radius: 1 })
    }

    /// Makes neighbours of all cells up to this many steps apart.
    #[must_use]
    #[track_caller]
    pub fn radius(self, radius: u16) -> Self {
        Self::new(self.sides, self.is_wrapped, Neighbourhood { radius, ..self.neighbourhood })
    }

    /// Joins each edge to the opposite one, as on a torus.
    #[must_use]
    pub fn wrapped(self) -> Self {
        Self { is_wrapped: true, ..self }
    }

    #[track_caller]
    fn new(sides: [usize; D], is_wrapped: bool, neighbourhood: Neighbourhood) -> Self {
        let grid = Self::checked(sides, is_wrapped, neighbourhood);
        let Some(grid) = grid else {
            panic!("a grid of {sides:?} with radius {} is past the limits", neighbourhood.radius)
        };
        grid
    }

    fn checked(sides: [usize; D], is_wrapped: bool, neighbourhood: Neighbourhood) -> Option<Self> {
        let cells = sides.iter().try_fold(1_usize, |cells, &side| cells.checked_mul(side))?;
        let fits = cells <= MOST_CELLS && neighbourhood.candidates::<D>()? <= MOST_CANDIDATES;
        let offsets = Vec::from_iter(fits.then(|| neighbourhood.offsets())?);
        // Where this wraps, no cell is far from the edges.
        let stride = |offset: &[isize; D]| {
            let axes = offset.iter().zip(sides).rev();
            axes.fold(0_isize, |stride, (&step, side)| {
                stride.wrapping_mul(side as isize).wrapping_add(step)
            })
        };
        let strides = offsets.iter().map(stride).collect();
        Some(Self { sides, is_wrapped, neighbourhood, offsets, strides })
    }
}

impl Grid<2> {
    /// Hexagons in axial coordinates, with 6 neighbours: each row lies half a cell further right than
    /// the one before.
    ///
    /// # Panics
    ///
    /// If there are more than 2³⁰ cells.
    #[track_caller]
    pub fn hexagonal(sides: [usize; 2]) -> Self {
        Self::new(sides, false, Neighbourhood { metric: Metric::Hexagonal, radius: 1 })
    }
}

impl<const D: usize> Grid<D> {
    /// The number of cells along each axis.
    pub fn sides(&self) -> [usize; D] {
        self.sides
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.sides.iter().product()
    }

    /// Whether the grid has no cell.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The index of the cell at `position`, if that is on the grid.
    #[inline]
    pub fn index(&self, position: [usize; D]) -> Option<usize> {
        let mut index = 0;
        for axis in (0..D).rev() {
            if position[axis] >= self.sides[axis] {
                return None;
            }
            index = index * self.sides[axis] + position[axis];
        }
        Some(index)
    }

    /// The position of the cell with this index.
    ///
    /// # Panics
    ///
    /// If there is no such cell.
    #[inline]
    #[track_caller]
    pub fn position(&self, index: usize) -> [usize; D] {
        assert!(index < self.len(), "a grid of {:?} has no cell {index}", self.sides);
        let mut rest = index;
        core::array::from_fn(|axis| {
            if axis == D - 1 {
                return rest;
            }
            let coordinate = rest % self.sides[axis];
            rest /= self.sides[axis];
            coordinate
        })
    }

    /// The indices of the neighbours of the cell with this index.
    ///
    /// # Panics
    ///
    /// If there is no such cell.
    #[inline]
    #[track_caller]
    pub fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> {
        self.around(index).flatten()
    }

    /// Each neighbour's index, with the slot in which a [`Cell`](super::Cell) there knows this one.
    ///
    /// # Panics
    ///
    /// If there is no such cell.
    #[inline]
    #[track_caller]
    pub fn listeners(&self, index: usize) -> impl Iterator<Item = (usize, usize)> {
        let last_slot = self.strides.len().wrapping_sub(1);
        // The neighbour knows this cell at the opposite offset.
        self.around(index)
            .enumerate()
            .filter_map(move |(slot, neighbour)| Some((neighbour?, last_slot - slot)))
    }

    /// The neighbour in each slot, if there is one.
    #[inline]
    #[track_caller]
    pub(super) fn around(&self, index: usize) -> impl ExactSizeIterator<Item = Option<usize>> {
        let centre = self.position(index);
        let radius = usize::from(self.neighbourhood.radius);
        let is_inner =
            (0..D).all(|axis| radius <= centre[axis] && centre[axis] + radius < self.sides[axis]);
        self.strides.iter().enumerate().map(move |(slot, &stride)| {
            if is_inner {
                Some(index.wrapping_add_signed(stride))
            } else {
                self.near_edge(centre, slot).filter(|&neighbour| neighbour != index)
            }
        })
    }

    /// The cell in one slot of the neighbourhood around `centre`, which may reach across an edge.
    #[inline(never)]
    fn near_edge(&self, centre: [usize; D], slot: usize) -> Option<usize> {
        self.index(core::array::from_fn(|axis| {
            let coordinate = centre[axis] as isize + self.offsets[slot][axis];
            let side = self.sides[axis] as isize;
            let is_outside = !(0..side).contains(&coordinate);
            (if self.is_wrapped && is_outside { coordinate.rem_euclid(side) } else { coordinate })
                as usize
        }))
    }
}

impl<const D: usize> fmt::Debug for Grid<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid")
            .field("sides", &self.sides)
            .field("is_wrapped", &self.is_wrapped)
            .field("neighbourhood", &self.neighbourhood)
            .finish()
    }
}

#[cfg(feature = "serde")]
mod stored {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Grid, Neighbourhood, Vec};

    /// serde knows no array of a generic length.
    #[derive(Serialize, Deserialize)]
    struct Stored {
        sides: Vec<usize>,
        is_wrapped: bool,
        neighbourhood: Neighbourhood,
    }

    impl<const D: usize> Serialize for Grid<D> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let Self { sides, is_wrapped, neighbourhood, .. } = *self;
            Stored { sides: sides.into(), is_wrapped, neighbourhood }.serialize(serializer)
        }
    }

    impl<'de, const D: usize> Deserialize<'de> for Grid<D> {
        fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
            let Stored { sides, is_wrapped, neighbourhood } = Stored::deserialize(deserializer)?;
            let has_its_plane = neighbourhood.metric != super::Metric::Hexagonal || D == 2;
            let grid = sides
                .try_into()
                .ok()
                .filter(|_| has_its_plane)
                .and_then(|sides| Self::checked(sides, is_wrapped, neighbourhood));
            grid.ok_or_else(|| Error::custom("a grid has other dimensions, or is too large"))
        }
    }
}
