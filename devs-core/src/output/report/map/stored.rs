//! A film, as the page gets it.

use std::string::String;
use std::vec::Vec;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use super::film::Film;
use super::films::Films;
use super::layers::{Layer, layers};
use super::layout::Layout;
use crate::event::Shape;
use crate::output::report::times::Exact;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(in crate::output::report) struct StoredMap<'a> {
    path: &'a str,
    cells: usize,
    /// A grid has these, and a graph the names.
    sides: Option<&'a [usize]>,
    names: Option<&'a [String]>,
    layout: Layout,
    states: &'a [String],
    layers: Vec<Layer>,
    is_rounded: bool,
    is_thinned: bool,
    /// The first is that of the start.
    times: Vec<Exact>,
    /// LEB128 in Base64. For each frame it has the count of its changes, and for each of these the distance from the
    /// cell before, and the state. The first frame has every cell.
    frames: String,
}

impl<'a> StoredMap<'a> {
    pub(in crate::output::report) fn all(films: &'a Films) -> Vec<Self> {
        // A filter may have passed a space, and none of its cells.
        films.all.iter().filter(|film| !film.states.texts.is_empty()).map(Self::of).collect()
    }

    fn of(film: &'a Film) -> Self {
        let (sides, names) = match &film.shape {
            Shape::Grid { sides } => (Some(&sides[..]), None),
            Shape::Graph { names, .. } => (None, Some(&names[..])),
        };
        let mut bytes = Vec::new();
        let first = (0..).zip(film.first.iter().copied()).collect();
        for mut changes in
            [first].into_iter().chain(film.frames.iter().map(|frame| frame.changes.clone()))
        {
            changes.sort_unstable();
            push_number(&mut bytes, changes.len() as u32);
            let mut last = 0;
            for (cell, state) in changes {
                push_number(&mut bytes, cell - last);
                push_number(&mut bytes, state.into());
                last = cell;
            }
        }
        Self {
            path: &film.path,
            cells: film.first.len(),
            sides,
            names,
            layout: Layout::of(&film.shape),
            states: &film.states.texts,
            layers: layers(film),
            is_rounded: film.states.is_rounded,
            is_thinned: film.stride > 0.0,
            times: [film.start]
                .into_iter()
                .chain(film.frames.iter().map(|frame| frame.time))
                .map(Exact)
                .collect(),
            frames: BASE64_STANDARD.encode(bytes),
        }
    }
}

fn push_number(bytes: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}
