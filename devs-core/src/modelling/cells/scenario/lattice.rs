//! The grid of a scenario, whose dimension is known only from the file.

use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use serde::Deserialize;
use serde_json::Value;

use super::json::{self, Mistake};

/// The most cells of a grid in a scenario, and the most edges.
pub(super) const MOST: usize = 1 << 26;

#[derive(Clone, Debug)]
pub(super) struct Lattice {
    pub sides: Vec<usize>,
    origin: Vec<isize>,
    is_wrapped: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct Keys {
    shape: Vec<usize>,
    origin: Option<Vec<i32>>,
    #[serde(default)]
    wrapped: bool,
}

impl Lattice {
    pub(super) fn read(value: &Value) -> Result<Self, Mistake> {
        let Keys { shape, origin, wrapped } = json::read(value)?;
        if shape.is_empty() || shape.contains(&0) {
            return Err(Mistake::new(
                ["shape".into()],
                "a grid has at least one axis, and at least one cell along each",
            ));
        }
        if shape
            .iter()
            .try_fold(1_usize, |cells, &side| cells.checked_mul(side))
            .is_none_or(|cells| cells > MOST)
        {
            return Err(Mistake::new(
                ["shape".into()],
                format_args!("a scenario has at most {MOST} cells"),
            ));
        }
        let origin = origin.unwrap_or_else(|| std::vec![0; shape.len()]);
        if origin.len() != shape.len() {
            return Err(Mistake::new(["origin".into()], "it needs as many numbers as `shape` has"));
        }
        Ok(Self {
            sides: shape,
            origin: origin.into_iter().map(|first| first as isize).collect(),
            is_wrapped: wrapped,
        })
    }

    pub(super) fn len(&self) -> usize {
        self.sides.iter().product()
    }

    pub(super) fn position(&self, index: usize) -> Vec<isize> {
        point_in_box(index, self.origin.iter().copied().zip(self.sides.iter().copied()))
    }

    /// The index of the cell at a position that the file gives, or else what is wrong with that.
    pub(super) fn index(&self, position: &[isize]) -> Result<usize, String> {
        let index = self
            .index_of(position.iter().copied(), false)
            .filter(|_| position.len() == self.sides.len());
        index.ok_or_else(|| {
            let [first, last] = [0, self.len() - 1].map(|index| name(&self.position(index)));
            format!("{} is not on the grid, which goes from {first} to {last}", name(position))
        })
    }

    /// The index of the cell at `offset` from `position`, unless the grid ends before it.
    pub(super) fn reach(&self, position: &[isize], offset: &[isize]) -> Option<usize> {
        self.index_of(
            position.iter().zip(offset).map(|(coordinate, step)| coordinate + step),
            self.is_wrapped,
        )
    }

    fn index_of(&self, position: impl Iterator<Item = isize>, wraps: bool) -> Option<usize> {
        let mut index = 0;
        let mut stride = 1;
        for (coordinate, (&first, &side)) in position.zip(self.origin.iter().zip(&self.sides)) {
            let place = coordinate.checked_sub(first)?;
            let place = if wraps { place.rem_euclid(side as isize) } else { place };
            index += stride * usize::try_from(place).ok().filter(|&place| place < side)?;
            stride *= side;
        }
        Some(index)
    }

    /// The offset of the cell with the index `to` from `position`. On a torus it is the shorter way round.
    pub(super) fn offset(&self, position: &[isize], to: usize) -> Vec<isize> {
        let mut offset = self.position(to);
        for ((step, coordinate), &side) in offset.iter_mut().zip(position).zip(&self.sides) {
            *step -= coordinate;
            if self.is_wrapped && step.unsigned_abs() > side / 2 {
                *step -= step.signum() * side as isize;
            }
        }
        offset
    }
}

/// The point with this index in a box, of which each axis has its first coordinate and its length. The first changes fastest.
pub(super) fn point_in_box(
    mut index: usize,
    axes: impl Iterator<Item = (isize, usize)>,
) -> Vec<isize> {
    let coordinates = axes.map(|(first, length)| {
        let coordinate = first + (index % length) as isize;
        index /= length;
        coordinate
    });
    coordinates.collect()
}

/// The name of the cell at `position`, as in `(3,-1)`.
pub(super) fn name(position: &[isize]) -> String {
    format!("({})", Vec::from_iter(position.iter().map(isize::to_string)).join(","))
}
