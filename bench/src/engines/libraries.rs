//! Models that are made of the shipped blocks and cells.

use anyhow::ensure;
use devs_core::blocks::{Job, Sink, Source, Station};
use devs_core::cells::{Grid, Space};
use devs_core::prelude::*;
use devs_core::random::Streams;
use devs_core::random::rand_distr::Exp;
use devs_examples::fire::Forest;
use devs_examples::life::Life;
use serde::{Deserialize, Serialize};

use super::{Run, closed};
use crate::workload::{Board, Counts, LifeCell, MEAN_GAP, MEAN_SERVICE};

pub const JOBS: u64 = 1_000_000;
pub const SIDE: usize = 100;
pub const GENERATIONS: u32 = 200;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Library {
    Blocks,
    Life,
    Fire,
}

coupled! {
    #[derive(Debug)]
    struct Mm1 { source: Source<Job, Exp<f64>>, station: Station<Job, Exp<f64>>, sink: Sink<Job> }
    couplings { source.out -> station.job; station.out -> sink.job; }
}

impl Library {
    pub fn build(self) -> anyhow::Result<Box<dyn Run>> {
        let streams = Streams::new(1, 0);
        match self {
            Self::Blocks => {
                let model = Mm1 {
                    source: Source::new(Exp::new(1.0 / MEAN_GAP)?, streams.named("gaps"))
                        .limit(JOBS),
                    station: Station::new(
                        1,
                        Exp::new(1.0 / MEAN_SERVICE)?,
                        streams.named("service"),
                    ),
                    sink: Sink::new(),
                };
                prepare(model, f64::INFINITY, |model| model.sink.times().count())
            }
            Self::Life => {
                let alive = Board::new(SIDE).alive;
                let space = Space::new(Grid::moore([SIDE; 2]).wrapped(), |[x, y]| {
                    (Life, alive[y * SIDE + x])
                });
                prepare(space, GENERATIONS.into(), |space| {
                    space.cells().iter().filter(|cell| *cell.state()).count() as u64
                })
            }
            Self::Fire => {
                prepare(Forest::new(1000, &streams), f64::INFINITY, |forest| forest.burnt() as u64)
            }
        }
    }

    /// Fails unless a run has served every job, left the cells alive that it should, or burnt most of the forest.
    pub fn check(self, counts: Counts) -> anyhow::Result<()> {
        let is_right = match self {
            Self::Blocks => counts.fired == JOBS,
            Self::Life => counts.fired == survivors(),
            Self::Fire => counts.fired > 500_000,
        };
        ensure!(is_right, "the run counted {}", counts.fired);
        Ok(())
    }
}

/// How many cells live in the end, by the synchronous automaton.
fn survivors() -> u64 {
    let mut board = Board::new(SIDE);
    for _ in 0..GENERATIONS {
        let changes = board.cells().map(LifeCell::will_change);
        board.alive =
            board.alive.iter().zip(changes).map(|(&alive, changes)| alive != changes).collect();
    }
    board.alive.iter().filter(|&&alive| alive).count() as u64
}

fn prepare<M: Model<Time = f64> + 'static>(
    model: M,
    until: f64,
    count: fn(&M) -> u64,
) -> anyhow::Result<Box<dyn Run>> {
    closed::prepare(model, until, move |model| Counts::of(count(model), 0_u64))
}
