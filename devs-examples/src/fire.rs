//! Teaches the two delays of Cell-DEVS: a forest fire in a west wind.
//!
//! A tree catches fire after an *inertial* delay, so it is spared if the fire beside it dies first.
//! It burns out after a *transport* delay, which nothing cancels.

use devs_core::cells::{Change, Grid, Neighbours, Rule, Space};
use devs_core::prelude::*;
use devs_core::random::Streams;
use devs_core::random::rand::RngExt;

const MINUTES_BURNING: f64 = 10.0;

/// What a patch of land shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patch {
    /// It can burn.
    Tree,
    /// It burns.
    Burning,
    /// It has burnt.
    Ash,
}

/// What does not change in a patch.
#[derive(Clone, Copy, Debug)]
pub struct Fuel {
    minutes_to_catch: f64,
}

impl Rule for Fuel {
    type State = Patch;

    fn next(&mut self, own: &Patch, around: Neighbours<'_, Patch>) -> Change<Patch> {
        match own {
            Patch::Tree if around.count(&Patch::Burning) == 0 => Change::inertial(Patch::Tree, 0.0),
            Patch::Tree => {
                let is_downwind = around.at([-1, 0]) == Some(&Patch::Burning);
                let wind = if is_downwind { 0.4 } else { 1.0 };
                Change::inertial(Patch::Burning, wind * self.minutes_to_catch)
            }
            Patch::Burning | Patch::Ash => Change::transport(Patch::Ash, MINUTES_BURNING),
        }
    }

    fn colour(state: &Patch) -> Option<[u8; 3]> {
        Some(match state {
            Patch::Tree => [46, 110, 62],
            Patch::Burning => [255, 150, 30],
            Patch::Ash => [58, 52, 50],
        })
    }
}

coupled! {
    /// A square forest.
    #[outputs(
        /// The position of a patch that has caught fire.
        caught: [usize; 2],
    )]
    #[derive(Debug)]
    pub struct Forest {
        /// The patches.
        pub land: Space<Fuel>,
    }
    couplings {
        land.changed((position, Patch::Burning)) -> self.caught(position);
        land.changed(_) -> _;
    }
}

impl Forest {
    /// A forest with damp and dry regions, in which a fire has just broken out west of the middle.
    pub fn new(side: usize, streams: &Streams) -> Self {
        let mut stream = streams.named("fuel");
        let is_lit = |[x, y]: [usize; 2]| x.abs_diff(side / 4) <= 1 && y.abs_diff(side / 2) <= 1;
        let land = Space::new(Grid::von_neumann([side, side]), |position| {
            let [x, y] = position.map(|coordinate| 13.0 * coordinate as f64 / side as f64);
            let dampness = 1.0 + 0.75 * (x + (1.3 * y).sin()).sin() * (y + (0.7 * x).cos()).cos();
            let fuel = Fuel { minutes_to_catch: dampness * stream.random_range(1.0..16.0) };
            (fuel, if is_lit(position) { Patch::Burning } else { Patch::Tree })
        });
        Self { land }
    }

    /// How many patches burn, or have burnt.
    pub fn burnt(&self) -> usize {
        self.land.cells().iter().filter(|cell| *cell.state() != Patch::Tree).count()
    }
}
