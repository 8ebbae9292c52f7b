//! The states of one space over time, in bounded room.

use std::string::String;
use std::vec::Vec;
use std::{mem, vec};

use super::states::States;
use crate::base::AnyTime;
use crate::event::Shape;
use crate::output::report::times::elapsed;

const MOST_FRAMES: usize = 2000;
/// A film may always hold so many changes, and else three for each cell.
const MOST_CHANGES: usize = 1_500_000;

#[derive(Debug)]
pub(super) struct Film {
    pub path: String,
    pub shape: Shape,
    pub states: States,
    pub start: AnyTime,
    /// The state of each cell at the start.
    pub first: Vec<u16>,
    pub frames: Vec<Frame>,
    /// The stretch of time that one frame gathers. It is 0 while each instant has its own.
    pub stride: f64,
    current: Vec<u16>,
    /// Where each cell may stand among the changes of the last frame.
    places: Vec<u32>,
    changes: usize,
}

/// What has changed since the frame before. With these changes, the picture is exact at `time`.
#[derive(Debug)]
pub(super) struct Frame {
    pub time: AnyTime,
    /// A cell, and its state.
    pub changes: Vec<(u32, u16)>,
}

pub(super) fn cells_of(shape: &Shape) -> usize {
    match shape {
        Shape::Grid { sides } => sides.iter().product(),
        Shape::Graph { names, .. } => names.len(),
    }
}

impl Film {
    pub(super) fn new(path: String, shape: Shape, start: AnyTime) -> Self {
        let cells = cells_of(&shape);
        Self {
            path,
            shape,
            states: States::default(),
            start,
            first: vec![0; cells],
            frames: Vec::new(),
            stride: 0.0,
            current: vec![0; cells],
            places: vec![0; cells],
            changes: 0,
        }
    }

    pub(super) fn start_with(&mut self, cell: usize, state: u16) {
        (self.first[cell], self.current[cell]) = (state, state);
    }

    pub(super) fn change(&mut self, time: AnyTime, cell: usize, state: u16) {
        if mem::replace(&mut self.current[cell], state) == state {
            return;
        }
        self.add(time, cell as u32, state);
        let most_changes = MOST_CHANGES.max(3 * self.first.len());
        while self.frames.len() > MOST_FRAMES || self.changes > most_changes {
            self.merge_frames(time);
        }
    }

    fn add(&mut self, time: AnyTime, cell: u32, state: u16) {
        let number = |time| (elapsed(self.start, time) / self.stride).ceil();
        let goes_on = |last: &Frame| {
            last.time == time || (self.stride > 0.0 && number(last.time) == number(time))
        };
        if !self.frames.last().is_some_and(goes_on) {
            self.frames.push(Frame { time, changes: Vec::new() });
        }
        let Some(frame) = self.frames.last_mut() else { return };
        frame.time = time;
        let place = &mut self.places[cell as usize];
        match frame.changes.get_mut(*place as usize).filter(|(its, _)| *its == cell) {
            Some(change) => change.1 = state,
            None => {
                *place = frame.changes.len() as u32;
                frame.changes.push((cell, state));
                self.changes += 1;
            }
        }
    }

    /// Makes about half as many.
    fn merge_frames(&mut self, now: AnyTime) {
        self.stride = 2.0
            * if self.stride > 0.0 {
                self.stride
            } else {
                elapsed(self.start, now) / self.frames.len() as f64
            };
        self.changes = 0;
        for Frame { time, changes } in mem::take(&mut self.frames) {
            changes.into_iter().for_each(|(cell, state)| self.add(time, cell, state));
        }
    }
}
