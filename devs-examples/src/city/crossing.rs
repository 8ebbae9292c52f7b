//! A traffic light, and the two stop lines that obey it.

use devs_core::prelude::*;

use super::Car;

/// The way that a street leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    /// Along a row.
    East,
    /// Along a column.
    South,
}

const HEADINGS: [Heading; 2] = [Heading::East, Heading::South];

/// The setting of a light.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// How long each heading has green. Between them all is red for 5 seconds.
    pub green: f64,
}

#[derive(Debug)]
struct Light {
    timing: Timing,
    state: Phase,
}

#[atomic(impl Light)]
#[outputs(go: (Heading, bool))]
#[derive(Debug)]
enum Phase {
    #[ta(5)]
    #[output(go((*next, true)))]
    #[internal(Green { heading: *next })]
    Red { next: Heading },

    #[ta(self.timing.green)]
    #[output(go((*heading, false)))]
    #[internal(Red { next: HEADINGS[1 - *heading as usize] })]
    Green { heading: Heading },
}

#[derive(Debug, Default)]
struct StopLine {
    is_green: bool,
    room_ahead: usize,
    state: Passage,
}

#[atomic(impl StopLine)]
#[inputs(go: bool, ready: usize, car: Car)]
#[outputs(out: Car, room: usize)]
#[external(go(go) => { self.is_green = go; continue })]
#[external(ready(more) => { self.room_ahead += more; continue })]
#[derive(Debug)]
enum Passage {
    #[initial]
    #[ta(0)]
    #[output(room(1))]
    #[internal(Empty)]
    Opening,

    #[external(car(car) => self.admit(car))]
    Empty,

    #[external(go(go) => move { self.is_green = go; self.admit(car) })]
    #[external(ready(more) => move { self.room_ahead += more; self.admit(car) })]
    Stopped { car: Car },

    #[ta(2)]
    #[output(out(*car), room(1))]
    #[internal(Empty)]
    Passing { car: Car },
}

impl StopLine {
    fn admit(&mut self, car: Car) -> Passage {
        if !self.is_green || self.room_ahead == 0 {
            return Passage::Stopped { car };
        }
        self.room_ahead -= 1;
        Passage::Passing { car }
    }
}

coupled! {
    /// Two streets, which take turns. A car takes 2 seconds to pass.
    #[inputs(car: (Heading, Car), ready: (Heading, usize))]
    #[outputs(out: (Heading, Car), room: (Heading, usize))]
    #[derive(Debug)]
    pub struct Crossing { light: Light, lines: [StopLine; 2] }
    couplings {
        light.go((way, go)) -> lines[way as usize].go(go);
        self.car((way, car)) -> lines[way as usize].car(car);
        self.ready((way, n)) -> lines[way as usize].ready(n);
        lines[i].out(car) -> self.out((HEADINGS[i], car));
        lines[i].room(n) -> self.room((HEADINGS[i], n));
    }
}

impl Crossing {
    /// An empty crossing that is about to turn green eastwards.
    pub fn new(timing: Timing) -> Self {
        Self {
            light: Light { timing, state: Phase::Red { next: Heading::East } },
            lines: Default::default(),
        }
    }

    /// How many cars are at its stop lines.
    pub fn cars(&self) -> usize {
        self.lines
            .iter()
            .filter(|line| !matches!(line.state, Passage::Opening | Passage::Empty))
            .count()
    }
}
