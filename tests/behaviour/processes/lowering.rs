//! Random programs do as processes what an interpreter does with the same steps.

use devs_core::prelude::*;
use devs_core::process::{Processes, Resource, processes};
use proptest::prelude::*;
use serde::{Deserialize, Serialize};

use super::interpreter::{Log, interpret};
use super::programs::{self, NAMES, PROGRAMS};
use crate::support::seeded;

const FUEL: u32 = 60;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Shared {
    desk: Resource<Ticks>,
    /// How many units of the desk each process has.
    held: Vec<u32>,
    fuel: u32,
    log: Log,
}

impl Shared {
    /// The number of a new process.
    fn join(&mut self) -> usize {
        self.held.push(0);
        self.held.len() - 1
    }

    fn burn(&mut self) -> bool {
        self.fuel = self.fuel.saturating_sub(1);
        self.fuel > 0
    }

    fn log(&mut self, who: usize, now: Ticks, values: [u32; NAMES]) {
        self.log.push((who, now.0, values));
    }
}

/// Short times, so that many events coincide.
fn ticks(value: u32) -> Ticks {
    Ticks((value % 4).into())
}

include!(concat!(env!("OUT_DIR"), "/processes.rs"));

fn started(
    starts: &[(usize, u32)],
    units: u32,
) -> Simulator<Processes<Shared>, devs_core::Parallel> {
    let shared = Shared {
        desk: Resource::new(units as usize),
        held: Vec::new(),
        fuel: FUEL,
        log: Log::new(),
    };
    let mut sim = Simulator::parallel(Processes::new(shared)).unwrap();
    sim.inject(|x| x.begin.extend(starts.iter().copied())).unwrap();
    sim
}

fn starts() -> impl Strategy<Value = Vec<(usize, u32)>> {
    prop::collection::vec((0..PROGRAMS, 0..289_u32), 1..7)
}

#[test]
fn the_lowered_programs_agree_with_the_interpreter() {
    let programs = programs::all();
    proptest!(seeded(1000), |(starts in starts(), units in 1..4_u32)| {
        let mut sim = started(&starts, units);
        sim.run().unwrap();
        prop_assert_eq!(&sim.model().log, &interpret(&programs, &starts, units, FUEL));
        prop_assert_eq!((sim.model().alive(), sim.model().desk.held()), (0, 0));
    });
}

#[test]
fn a_checkpoint_at_any_wait_changes_nothing() {
    let programs = programs::all();
    let file = tempfile::NamedTempFile::new().unwrap();
    proptest!(seeded(40), |(starts in starts(), steps in 0..12)| {
        let mut sim = started(&starts, 2);
        (0..steps).for_each(|_| _ = sim.step().unwrap());
        sim.save(&file).unwrap();
        let mut restored = Simulator::<Processes<Shared>, _>::restore(&file, devs_core::Parallel).unwrap();
        restored.run().unwrap();
        prop_assert_eq!(&restored.model().log, &interpret(&programs, &starts, 2, FUEL));
    });
}
