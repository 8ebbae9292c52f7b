//! The `neighborhood` of an entry on a grid: a list of shapes, each with its vicinity.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::vec::Vec;

use serde::Deserialize;
use serde_json::Value;

use super::entry::Entry;
use super::error::ScenarioError;
use super::json::Mistake;
use super::lattice::{Lattice, point_in_box};
use crate::modelling::cells::grid::MOST_CANDIDATES;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct Shape {
    r#type: Type,
    range: Option<f64>,
    p: Option<NonZero<u16>>,
    neighbors: Option<Vec<Vec<isize>>>,
    #[serde(default, rename = "vicinity")]
    _vicinity: Value,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Type {
    Absolute,
    Relative,
    #[serde(alias = "chebyshev", alias = "chessboard")]
    Moore,
    #[serde(alias = "manhattan", alias = "taxicab", alias = "snake")]
    VonNeumann,
    Euclidean,
    Minkowski,
}

/// Each neighbour has the place in the list of the last shape that has it.
#[derive(Clone, Debug, Default)]
pub(super) struct Neighbourhood {
    offsets: BTreeMap<Vec<isize>, usize>,
    /// By the index of a cell. These count before the offsets.
    cells: BTreeMap<usize, usize>,
}

impl Neighbourhood {
    pub(super) fn read(entry: &Entry, lattice: &Lattice) -> Result<Self, ScenarioError> {
        let shapes: Vec<Shape> = entry.read_or_default(&["neighborhood".into()])?;
        let mut neighbourhood = Self::default();
        for (place, shape) in shapes.into_iter().enumerate() {
            let added = neighbourhood.add(shape, place, lattice);
            added.map_err(|mistake| {
                entry.refuse(mistake.within(&["neighborhood".into(), place.into()]))
            })?;
        }
        Ok(neighbourhood)
    }

    fn add(&mut self, shape: Shape, place: usize, lattice: &Lattice) -> Result<(), Mistake> {
        let is_listed = matches!(shape.r#type, Type::Absolute | Type::Relative);
        let keys = [
            ("neighbors", shape.neighbors.is_some(), is_listed),
            ("p", shape.p.is_some(), shape.r#type == Type::Minkowski),
        ];
        if let Some((key, is_given, _)) =
            keys.into_iter().find(|(_, is_given, is_needed)| is_given != is_needed)
        {
            let reason =
                if is_given { "this `type` does not read it" } else { "this `type` needs it" };
            return Err(Mistake::new([key.into()], reason));
        }
        let Some(listed) = shape.neighbors else {
            self.offsets
                .extend(within_range(&shape, lattice)?.into_iter().map(|offset| (offset, place)));
            return Ok(());
        };
        for (number, point) in listed.into_iter().enumerate() {
            let refuse = |reason: &str| Mistake::new(["neighbors".into(), number.into()], reason);
            if shape.r#type == Type::Absolute {
                self.cells.insert(lattice.index(&point).map_err(|reason| refuse(&reason))?, place);
            } else if point.len() != lattice.sides.len() {
                return Err(refuse("an offset has one number for each axis of `shape`"));
            } else if point
                .iter()
                .zip(&lattice.sides)
                .any(|(step, &side)| step.unsigned_abs() >= side)
            {
                return Err(refuse("this offset is as long as the grid, or longer"));
            } else {
                self.offsets.insert(point, place);
            }
        }
        Ok(())
    }

    /// The most neighbours that a cell can have.
    pub(super) fn len(&self) -> usize {
        self.offsets.len() + self.cells.len()
    }

    /// The index of each neighbour of the cell at `position`, with the place of its shape. On a narrow torus, a cell that
    /// several offsets reach is a neighbour once.
    pub(super) fn around(&self, position: &[isize], lattice: &Lattice) -> BTreeMap<usize, usize> {
        let mut neighbours = BTreeMap::new();
        for (offset, &place) in &self.offsets {
            if let Some(neighbour) = lattice.reach(position, offset) {
                let last = neighbours.entry(neighbour).or_insert(place);
                *last = place.max(*last);
            }
        }
        neighbours.extend(&self.cells);
        neighbours
    }
}

/// The offsets within the range of a shape, that of the cell itself among them.
fn within_range(shape: &Shape, lattice: &Lattice) -> Result<Vec<Vec<isize>>, Mistake> {
    let range = shape.range.unwrap_or(1.0);
    if range < 1.0 {
        return Err(Mistake::new(["range".into()], "a range is 1 or more"));
    }
    let reaches = Vec::from_iter(lattice.sides.iter().map(|side| (range as usize).min(side - 1)));
    let candidates =
        reaches.iter().try_fold(1_usize, |count, reach| count.checked_mul(2 * reach + 1));
    let Some(candidates) = candidates.filter(|&count| count <= MOST_CANDIDATES) else {
        let reason =
            format_args!("the box around a neighbourhood holds at most {MOST_CANDIDATES} cells");
        return Err(Mistake::new(["range".into()], reason));
    };
    let power = match shape.r#type {
        Type::VonNeumann => Some(1.0),
        Type::Euclidean => Some(2.0),
        _ => shape.p.map(|p| f64::from(p.get())),
    };
    let is_within = |offset: &Vec<isize>| {
        power.is_none_or(|p| {
            offset.iter().map(|step| (step.abs() as f64).powf(p)).sum::<f64>().powf(1.0 / p)
                <= range
        })
    };
    let axes = reaches.iter().map(|&reach| (-(reach as isize), 2 * reach + 1));
    Ok((0..candidates).map(|index| point_in_box(index, axes.clone())).filter(is_within).collect())
}
