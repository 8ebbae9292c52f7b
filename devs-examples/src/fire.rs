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
}

/// Notes when each patch catches fire.
#[atomic]
#[inputs(caught: usize)]
pub struct Lookout {
    caught: Vec<f64>,
}

impl Atomic for Lookout {
    fn external(&mut self, x: &mut Self::Inputs, clock: Clock) -> Deadline {
        x.caught.drain().for_each(|index| self.caught[index] = clock.now());
        Deadline::Keep
    }
}

/// Without a million times in each record of a trace.
impl std::fmt::Debug for Lookout {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Lookout")
    }
}

coupled! {
    /// A square forest, and its lookout.
    #[derive(Debug)]
    pub struct Forest {
        /// The patches.
        pub land: Space<Fuel>,
        lookout: Lookout,
        /// How many patches lie along each side.
        #[param] pub side: usize,
    }
    couplings {
        land.changed(([x, y], Patch::Burning)) -> lookout.caught(y * self.side + x);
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
        let at_first = land.cells().iter().map(|cell| match cell.state() {
            Patch::Burning => 0.0,
            _ => f64::INFINITY,
        });
        Self { lookout: Lookout { caught: at_first.collect() }, land, side }
    }

    /// When each patch caught fire, row by row. For one that has not, it is infinite.
    pub fn caught(&self) -> &[f64] {
        &self.lookout.caught
    }
}
