//! Where the cells of a space are drawn.

use std::string::String;
use std::vec;
use std::vec::Vec;

use serde::Serialize;

use crate::event::Shape;

/// A larger graph would be a tangle, and its layout takes time as the square of its size.
const MOST_NODES: usize = 1000;
const MOST_EDGES: usize = 20_000;
const ROUNDS: u32 = 120;

#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum Layout {
    /// Without `squares`, the cells fill it row by row.
    Grid { width: usize, height: usize, squares: Option<Vec<usize>> },
    /// The coordinates go from 0 to 1.
    Graph { places: Vec<[f32; 2]>, edges: Vec<[usize; 2]> },
}

impl Layout {
    pub(super) fn of(shape: &Shape) -> Self {
        match shape {
            Shape::Grid { sides } => slices(sides, None),
            Shape::Graph { names, edges } => lattice(names).unwrap_or_else(|| {
                if names.len() > MOST_NODES || edges.len() > MOST_EDGES {
                    let width = (names.len() as f64).sqrt().ceil() as usize;
                    return Self::Grid {
                        width,
                        height: names.len().div_ceil(width),
                        squares: None,
                    };
                }
                let mut edges = Vec::from_iter(
                    edges
                        .iter()
                        .filter(|[from, to]| from != to)
                        .map(|&[from, to]| [from.min(to), from.max(to)]),
                );
                edges.sort_unstable();
                edges.dedup();
                Self::Graph { places: spread(names.len(), &edges), edges }
            }),
        }
    }
}

/// The planes of a grid side by side, with a gap between. `indices` has the place of each cell on it.
fn slices(sides: &[usize], indices: Option<Vec<usize>>) -> Layout {
    let [width, height] = [0, 1].map(|axis| sides.get(axis).copied().unwrap_or(1));
    let planes: usize = sides.iter().skip(2).product();
    if planes == 1 {
        return Layout::Grid { width, height, squares: indices };
    }
    let across = (planes as f64).sqrt().ceil() as usize;
    let whole_width = across * (width + 1) - 1;
    let square = |index: usize| {
        let (x, y, plane) = (index % width, index / width % height, index / (width * height));
        (plane / across * (height + 1) + y) * whole_width + plane % across * (width + 1) + x
    };
    let indices = indices.unwrap_or_else(|| (0..width * height * planes).collect());
    Layout::Grid {
        width: whole_width,
        height: planes.div_ceil(across) * (height + 1) - 1,
        squares: Some(indices.into_iter().map(square).collect()),
    }
}

/// A scenario file makes a graph of a grid, and names each cell by its position, as in `(3,-1)`.
fn lattice(names: &[String]) -> Option<Layout> {
    let position = |name: &str| {
        name.strip_prefix('(')?
            .strip_suffix(')')?
            .split(',')
            .map(|part| part.trim().parse::<i32>().ok().map(i64::from))
            .collect::<Option<Vec<_>>>()
    };
    let positions = names.iter().map(|name| position(name)).collect::<Option<Vec<_>>>()?;
    let axes = positions.first()?.len();
    if positions.iter().any(|position| position.len() != axes) {
        return None;
    }
    let along = |axis: usize| positions.iter().map(move |position| position[axis]);
    let lows = (0..axes).map(|axis| along(axis).min()).collect::<Option<Vec<_>>>()?;
    let sides = (0..axes)
        .map(|axis| Some((along(axis).max()? - lows[axis]) as usize + 1))
        .collect::<Option<Vec<_>>>()?;
    sides
        .iter()
        .try_fold(1_usize, |cells, side| cells.checked_mul(*side))
        .filter(|cells| *cells <= 4 * names.len())?;
    let index = |position: &Vec<i64>| {
        (0..axes)
            .rev()
            .fold(0, |index, axis| index * sides[axis] + (position[axis] - lows[axis]) as usize)
    };
    Some(slices(&sides, Some(positions.iter().map(index).collect())))
}

/// The method of Fruchterman and Reingold, in units of the ideal edge: all nodes repel each other, and edges pull.
fn spread(nodes: usize, edges: &[[usize; 2]]) -> Vec<[f32; 2]> {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    /// Keeps together the parts that no edge joins.
    const GRAVITY: f32 = 0.1;

    let mut places = Vec::from_iter((0..nodes).map(|node| {
        let (sine, cosine) = (node as f32 * GOLDEN_ANGLE).sin_cos();
        [cosine, sine].map(|share| share * (node as f32 + 0.5).sqrt())
    }));
    for round in 0..ROUNDS {
        let mut forces = vec![[0.0_f32; 2]; nodes];
        let mut push = |one: usize, other: usize, strength: fn(f32) -> f32| {
            let (x, y) = (places[one][0] - places[other][0], places[one][1] - places[other][1]);
            let factor = strength((x * x + y * y).max(1e-4));
            forces[one] = [forces[one][0] + x * factor, forces[one][1] + y * factor];
            forces[other] = [forces[other][0] - x * factor, forces[other][1] - y * factor];
        };
        (0..nodes).for_each(|one| (0..one).for_each(|other| push(one, other, f32::recip)));
        edges.iter().for_each(|&[one, other]| push(one, other, |square| -square.sqrt()));
        let longest_move =
            0.5 * (nodes as f32).sqrt() * (1.0 - round as f32 / ROUNDS as f32).powi(3);
        for (place, [x, y]) in places.iter_mut().zip(forces) {
            let [x, y] = [x - GRAVITY * place[0], y - GRAVITY * place[1]];
            let share = (longest_move / x.hypot(y)).min(1.0);
            *place = [place[0] + share * x, place[1] + share * y];
        }
    }
    let bounds = [0, 1].map(|axis| {
        let along = || places.iter().map(|place| place[axis]);
        [along().fold(f32::MAX, f32::min), along().fold(f32::MIN, f32::max)]
    });
    let size = bounds.iter().map(|[low, high]| high - low).fold(1e-6, f32::max);
    let centred = |place: [f32; 2]| {
        [0, 1].map(|axis| 0.5 + (place[axis] - 0.5 * (bounds[axis][0] + bounds[axis][1])) / size)
    };
    places.into_iter().map(centred).collect()
}
