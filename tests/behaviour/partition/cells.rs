//! A distributed cell space, against a plain one.

use devs_core::cells::{Change, DistributedSpace, Grid, Neighbours, Rule, Space};
use devs_core::partition::{Partitioned, Workers};
use devs_core::prelude::*;
use devs_core::{Classic, ErrorKind};
use devs_examples::phold::mix;
use serde::{Deserialize, Serialize};

/// Its changes often overtake each other. It counts how often it is asked, so one question more or less shows.
#[derive(Clone, Serialize, Deserialize)]
struct Fickle {
    asked: u64,
    counts: bool,
}

impl Rule for Fickle {
    type State = Option<u8>;

    fn next(&mut self, own: &Option<u8>, around: Neighbours<'_, Option<u8>>) -> Change<Option<u8>> {
        self.asked += u64::from(self.counts);
        let states = around.iter().chain([own]).map(|state| state.map_or(9, u64::from));
        let hash = mix(states.fold(self.asked, mix), 1) >> 32;
        let state = (!hash.is_multiple_of(4)).then_some((hash % 4) as u8);
        Change::transport(state, 0.3 + 0.1 * (hash / 4 % 8) as f64)
    }
}

fn first(counts: bool) -> impl Fn([usize; 2]) -> (Fickle, Option<u8>) + Copy {
    move |[x, y]| (Fickle { asked: 0, counts }, Some(((x * 7 + y * 3) % 4) as u8))
}

fn changes_of_a_plain_space(grid: &Grid, counts: bool) -> Vec<(f64, usize, Option<u8>)> {
    let mut changes = Vec::new();
    let sim = Simulator::parallel(Space::new(grid.clone(), first(counts))).unwrap();
    sim.observe(|now, _, y| {
        changes.extend(y.changed.iter().map(|&(at, state)| (now, grid.index(at).unwrap(), state)))
    })
    .run_until(8.0)
    .unwrap();
    changes
}

#[test]
fn cells_take_the_same_states_at_the_same_times() {
    for grid in [
        Grid::moore([7, 5]),
        Grid::von_neumann([2, 6]).wrapped(),
        Grid::hexagonal([4, 4]).radius(2),
    ] {
        let expected = changes_of_a_plain_space(&grid, true);
        assert!(expected.len() > 50);
        for workers in [1, 4] {
            let mut changes = Vec::new();
            let space = DistributedSpace::new(grid.clone(), 0.3, first(true));
            let mut half = Partitioned::new(space, Workers::threads(workers)).unwrap();
            half.run_until(4.0).unwrap();
            let mut run =
                Partitioned::split(half.assemble().unwrap().unwrap(), Workers::threads(3))
                    .unwrap()
                    .observe(|now, y| {
                        changes.extend(y.changed.iter().map(|&(index, state)| (now, index, state)))
                    });
            run.run_until(8.0).unwrap();
            let states = run.gather(|space| space.cells(), |cell| *cell.state()).unwrap().unwrap();
            drop(run);
            assert_eq!(changes, expected[expected.partition_point(|change| change.0 <= 4.0)..]);
            let (_, index, state) = expected[expected.len() - 1];
            assert_eq!(states[index], state);
        }
    }
}

#[test]
fn classic_devs_gives_the_same_changes() {
    let grid = Grid::moore([5, 5]);
    let mut changes = Vec::new();
    let sim =
        Simulator::new(DistributedSpace::new(grid.clone(), 0.3, first(false)), Classic).unwrap();
    sim.observe(|now, _, y| {
        changes.extend(y.changed.iter().map(|&(index, state)| (now, index, state)))
    })
    .run_until(8.0)
    .unwrap();
    assert_eq!(changes, changes_of_a_plain_space(&grid, false));
}

#[test]
fn a_change_or_a_cancellation_within_the_least_delay_is_an_error() {
    /// The left cell flashes at time 2, which makes the right one give up a change that is due at `due`.
    #[derive(Clone, Serialize, Deserialize)]
    struct Startled {
        due: f64,
    }
    impl Rule<1> for Startled {
        type State = bool;
        fn next(&mut self, _: &bool, around: Neighbours<'_, bool, 1>) -> Change<bool> {
            match around.at([-1]) {
                None => Change::transport(true, 2.0),
                Some(&has_flashed) => Change::inertial(!has_flashed, self.due),
            }
        }
    }
    let run = |least, due| {
        let space =
            DistributedSpace::new(Grid::moore([2]), least, move |_| (Startled { due }, false));
        let mut run = Partitioned::new(space, Workers::threads(2))?;
        run.run()?;
        run.gather(|space| space.cells(), |cell| *cell.state())
    };
    assert_eq!(run(1.0, 3.0).unwrap().unwrap(), [true, false]);
    for (least, due, time) in [(1.0, 2.5, 2.0), (2.5, 9.0, 0.0)] {
        let error: devs_core::Error = run(least, due).unwrap_err();
        assert_eq!((error.kind(), error.time().to_f64()), (ErrorKind::InvalidDelay, time));
    }
}
