//! The workloads, and what a right run of each counts.

use std::fmt;
use std::iter::Sum;

use anyhow::ensure;
use serde::{Deserialize, Serialize};

use crate::random::Stream;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Workload {
    DevStone {
        kind: Kind,
        size: usize,
    },
    /// Each node fires after a delay uniform in (0.5, 1.5), and the next node counts its message.
    Ring {
        nodes: usize,
        until: f64,
    },
    /// A source with mean gap 1.25, a FIFO server with mean service 1, and a sink.
    Mm1 {
        jobs: u32,
    },
    /// Conway's Life on a torus. A cell sends only its changes.
    Life {
        side: usize,
        until: f64,
    },
    /// The source of M/M/1 sends each job at random to one of two servers.
    TwoServers {
        jobs: u32,
    },
    /// Members that are all due at each time unit, and work for about 20 microseconds.
    Heavy {
        members: usize,
        until: f64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Li,
    Hi,
    Ho,
    HoMod,
}

pub const MEAN_GAP: f64 = 1.25;
pub const MEAN_SERVICE: f64 = 1.0;

/// What every simulator's models count as they run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Counts {
    /// How often a deadline came.
    pub fired: u64,
    pub received: u64,
    /// M/M/1's sum of the times in the system.
    pub sum: f64,
}

impl Counts {
    pub fn of(fired: impl Into<u64>, received: impl Into<u64>) -> Self {
        Self { fired: fired.into(), received: received.into(), sum: 0.0 }
    }

    pub fn check(self, expected: Self) -> anyhow::Result<()> {
        // NeXosim rounds each delay to a nanosecond.
        let sums_agree = (self.sum - expected.sum).abs() <= 1e-8 * expected.sum;
        let agree = Self { sum: expected.sum, ..self } == expected && sums_agree;
        ensure!(agree, "the run counted {self:?}, and not {expected:?}");
        Ok(())
    }
}

impl Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(Self::default(), |all, one| Self {
            fired: all.fired + one.fired,
            received: all.received + one.received,
            sum: all.sum + one.sum,
        })
    }
}

/// A workload of the table, with the figures that are known for it from other simulators.
pub struct Standard {
    pub workload: Workload,
    pub transitions: u64,
    pub sum: f64,
    /// The most instructions that a transition should take.
    pub target: u32,
}

pub fn standards() -> [Standard; 8] {
    let row = |workload, transitions, target| Standard { workload, transitions, sum: 0.0, target };
    let devstone = |kind, size| Workload::DevStone { kind, size };
    [
        row(devstone(Kind::Li, 100), 19_604, 55),
        row(devstone(Kind::Hi, 100), 499_853, 90),
        row(devstone(Kind::Ho, 100), 499_853, 120),
        row(devstone(Kind::HoMod, 20), 693_844, 140),
        row(Workload::Ring { nodes: 1000, until: 1000.0 }, 1_998_990, 200),
        row(Workload::Ring { nodes: 100_000, until: 5.0 }, 908_210, 280),
        Standard { sum: 24_963_504.176, ..row(Workload::Mm1 { jobs: 5_000_000 }, 20_000_000, 75) },
        row(Workload::Life { side: 100, until: 200.0 }, 657_835, 110),
    ]
}

impl Workload {
    /// Enough of the run to bring every port to its usual size.
    pub fn start(self) -> Self {
        match self {
            Self::Ring { nodes, .. } => Self::Ring { nodes, until: 0.5 + 100.0 / nodes as f64 },
            Self::Mm1 { .. } => Self::Mm1 { jobs: 1000 },
            Self::Life { side, .. } => Self::Life { side, until: 2.0 },
            whole => whole,
        }
    }
}

impl fmt::Display for Workload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DevStone { kind, size } => {
                let name = ["LI", "HI", "HO", "HOmod"][*kind as usize];
                write!(f, "{name} {size} x {size}")
            }
            Self::Ring { nodes, .. } => write!(f, "Ring {nodes}"),
            Self::Mm1 { .. } => f.write_str("M/M/1"),
            Self::TwoServers { .. } => f.write_str("Two servers"),
            Self::Heavy { members, .. } => write!(f, "{members} heavy members"),
            Self::Life { side, .. } => write!(f, "Life {side} x {side}"),
        }
    }
}

/// The first generation of Life.
pub struct Board {
    pub alive: Vec<bool>,
    pub neighbours: Vec<[u32; 8]>,
}

impl Board {
    pub fn new(side: usize) -> Self {
        let mut stream = Stream::new(42);
        let back = side - 1;
        let steps =
            [(back, back), (back, 0), (back, 1), (0, back), (0, 1), (1, back), (1, 0), (1, 1)];
        let around = |cell: usize| {
            steps.map(|(down, right)| {
                ((cell / side + down) % side * side + (cell + right) % side) as u32
            })
        };
        let cells = 0..side * side;
        Self {
            alive: cells.clone().map(|_| stream.uniform() < 0.35).collect(),
            neighbours: cells.map(around).collect(),
        }
    }

    /// Whether each cell lives, and how many of its neighbours do.
    pub fn cells(&self) -> impl Iterator<Item = LifeCell> {
        self.alive.iter().zip(&self.neighbours).map(|(&alive, neighbours)| LifeCell {
            alive,
            living_neighbours: neighbours
                .iter()
                .map(|&cell| i8::from(self.alive[cell as usize]))
                .sum(),
        })
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct LifeCell {
    alive: bool,
    living_neighbours: i8,
}

impl LifeCell {
    pub fn will_change(self) -> bool {
        self.alive != (self.living_neighbours == 3 || self.alive && self.living_neighbours == 2)
    }

    /// What a change adds to the count of each neighbour.
    pub fn news(self) -> i8 {
        if self.alive { -1 } else { 1 }
    }

    pub fn change(&mut self) {
        self.alive = !self.alive;
    }

    pub fn hear(&mut self, news: i8) {
        self.living_neighbours += news;
    }
}
