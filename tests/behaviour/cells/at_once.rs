//! Cells that change at once, and delay only their outputs.

use devs_core::cells::{Change, DistributedSpace, Grid, Neighbours, OutputDelay, Rule, Space};
use devs_core::partition::{Partitioned, Workers};
use devs_core::prelude::*;
use devs_core::testing::Trial;
use devs_core::{ErrorKind, Parallel};
use serde::{Deserialize, Serialize};

use crate::support::finished;

/// The first cell ticks at 1, 2 and 3. The second counts its ticks, and has shorter delays as it goes.
#[derive(Clone, Serialize, Deserialize)]
struct Counter(OutputDelay);

impl Rule<1> for Counter {
    type State = u8;

    fn next(&mut self, own: &u8, around: Neighbours<'_, u8, 1>) -> Change<u8> {
        match around.at([-1]) {
            None => Change::transport(3.min(own + 1), 1.0),
            Some(&ticks) => {
                Change::at_once(ticks, self.0, [0.0, 4.0, 9.0, 5.0][usize::from(ticks)])
            }
        }
    }
}

fn counters(kind: OutputDelay) -> Space<Counter, 1> {
    Space::new(Grid::moore([2]), |_| (Counter(kind), 0))
}

#[test]
fn the_state_changes_before_its_output() {
    let mut sim = Simulator::parallel(counters(OutputDelay::Inertial)).unwrap();
    sim.run_until(2.0).unwrap();
    assert_eq!(*sim.model()[[1]].state(), 2);
    sim.inject(|x| x.set.send(([0], 3))).unwrap();
    sim.run_until(2.0).unwrap();
    assert_eq!(*sim.model()[[1]].state(), 3);
}

#[test]
fn each_kind_of_delay_lets_its_outputs_through() {
    for (kind, expected) in [
        (OutputDelay::Inertial, &[(8.0, 3)][..]),
        (OutputDelay::Hybrid, &[(5.0, 1), (8.0, 3)]),
        (OutputDelay::Transport, &[(5.0, 1), (8.0, 3), (11.0, 2)]),
    ] {
        let changes = Trial::parallel(counters(kind)).run().unwrap().on(|y| &y.changed);
        let second = changes.iter().filter(|(_, (position, _))| *position == [1]);
        assert_eq!(Vec::from_iter(second.map(|&(time, (_, state))| (time, state))), expected);
        assert_eq!(*finished(counters(kind), Parallel)[[1]].state(), 3);

        let mut split = Vec::new();
        let space = DistributedSpace::new(Grid::moore([2]), 1.0, move |_| (Counter(kind), 0));
        let run = Partitioned::new(space, Workers::threads(2)).unwrap();
        run.observe(|now, y| {
            split.extend(y.changed.iter().map(|&(index, state)| (now, ([index], state))))
        })
        .run_until(20.0)
        .unwrap();
        assert_eq!(split, changes);
    }
}

#[test]
fn to_mix_the_two_meanings_is_an_error() {
    struct Mixed;

    impl Rule<1> for Mixed {
        type State = u8;

        fn next(&mut self, own: &u8, _: Neighbours<'_, u8, 1>) -> Change<u8> {
            match own {
                0 => Change::at_once(1, OutputDelay::Hybrid, 1.0),
                _ => Change::transport(2, 1.0),
            }
        }
    }

    let error = Simulator::parallel(Space::new(Grid::moore([1]), |_| (Mixed, 0)))
        .unwrap()
        .run()
        .unwrap_err();
    assert_eq!(
        (error.kind(), error.path().to_string()),
        (ErrorKind::InvalidDelay, "space.cells[0]".into())
    );
}
