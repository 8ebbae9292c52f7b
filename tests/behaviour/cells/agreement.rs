//! One rule gives one run: in a space or a `Vec`, on a grid or a graph, traced, stored or flattened.

use devs_core::cells::{
    Cell, Change, Edges, Graph, GraphRule, GraphSpace, Grid, Neighbours, OutputDelay, Rule, Space,
};
use devs_core::prelude::*;
use devs_core::random::rand::RngExt;
use devs_core::random::{Stream, Streams};
use devs_core::trace::TextTracer;
use devs_core::{Formalism, flatten};
use devs_examples::phold::mix;
use proptest::prelude::*;
use serde::{Deserialize, Serialize};

use crate::support::{seeded, under_both};

const STEPS: usize = 60;

/// It draws whenever it is asked, so one question more or less shows. Its delays tie, overtake and round.
#[derive(Clone, Serialize, Deserialize)]
struct Fickle {
    stream: Stream,
    is_at_once: bool,
}

impl Fickle {
    fn new(seed: u64, index: usize, is_at_once: bool) -> (Self, Option<u8>) {
        (
            Self { stream: Streams::new(seed, index as u64).named("rule"), is_at_once },
            Some(index as u8 % 3),
        )
    }

    fn answer<'a>(&mut self, states: impl Iterator<Item = &'a Option<u8>>) -> Change<Option<u8>> {
        let hash =
            states.map(|state| state.map_or(9, u64::from)).fold(self.stream.random(), mix) >> 32;
        let state = Some((hash % 3) as u8).filter(|&state| state > 0);
        let delay =
            [0.0, 0.1, 0.3, 0.5, 0.5, 1.0, 1.7, f64::INFINITY][self.stream.random_range(0..8)];
        match (self.is_at_once, self.stream.random_range(0..3)) {
            (true, kind) => Change::at_once(
                state,
                [OutputDelay::Inertial, OutputDelay::Transport, OutputDelay::Hybrid][kind],
                delay,
            ),
            (false, 0) => Change::inertial(state, delay),
            (false, _) => Change::transport(state, delay),
        }
    }
}

impl Rule for Fickle {
    type State = Option<u8>;

    fn next(&mut self, own: &Option<u8>, around: Neighbours<'_, Option<u8>>) -> Change<Option<u8>> {
        self.answer(around.iter().chain([around.shown(), own]))
    }
}

impl GraphRule for Fickle {
    type State = Option<u8>;
    type Edge = ();

    fn next(&mut self, own: &Option<u8>, around: Edges<'_, Option<u8>, ()>) -> Change<Option<u8>> {
        self.answer(around.iter().map(|(_, state)| state).chain([own]))
    }
}

mod own {
    use super::{Cell, Fickle, Grid, coupled};

    coupled! {
        /// What `Space` is, with the kernel's ordinary part for a `Vec`.
        #[inputs(set: ([usize; 2], Option<u8>))]
        #[outputs(changed: ([usize; 2], Option<u8>))]
        #[derive(Debug)]
        pub(super) struct Space { pub cells: Vec<Cell<Fickle>>, #[param] pub grid: Grid }
        couplings {
            self.set((position, state)) -> cells[self.grid.index(position).unwrap()].set(state);
            cells[i].changed(state) -> cells[j].neighbour((slot, state)) for (j, slot) in self.grid.listeners(i);
            cells[i].changed(state) -> self.changed((self.grid.position(i), state));
        }
    }
}

fn grids() -> impl Strategy<Value = Grid> {
    (0..3, 1..=2_u16, 1..10_usize, 1..10_usize, any::<bool>()).prop_map(
        |(kind, radius, x, y, is_wrapped)| {
            let grid = [Grid::moore, Grid::von_neumann, Grid::hexagonal][kind as usize]([x, y])
                .radius(radius);
            if is_wrapped { grid.wrapped() } else { grid }
        },
    )
}

fn space(grid: &Grid, seed: u64, is_at_once: bool) -> Space<Fickle> {
    Space::new(grid.clone(), |position| {
        Fickle::new(seed, grid.index(position).unwrap(), is_at_once)
    })
}

/// The graph of `grid`, on which each cell also sees itself.
fn graph_space(grid: &Grid, seed: u64, is_at_once: bool) -> GraphSpace<Fickle> {
    let mut graph = Graph::new();
    (0..grid.len()).for_each(|index| _ = graph.add_cell(&index.to_string()));
    for to in 0..grid.len() {
        for from in grid.neighbours(to).chain([to]) {
            graph.add_edge(&from.to_string(), &to.to_string(), ());
        }
    }
    GraphSpace::new(graph, |name| Fickle::new(seed, name.parse().unwrap(), is_at_once))
}

/// Takes step `step`. Now and then that is one in which the first cell is set.
macro_rules! advance {
    ($sim:expr, $step:expr, $first:expr) => {
        match $step % 7 {
            3 => $sim.inject(|x| x.set.send(($first, Some($step as u8 % 3)))).unwrap(),
            _ => _ = $sim.step().unwrap(),
        }
    };
}

fn states<F: Formalism>(sim: &Simulator<Space<Fickle>, F>) -> (f64, Vec<Option<u8>>) {
    (sim.next_time(), sim.model().cells().iter().map(|cell| *cell.state()).collect())
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_space_is_traced_as_a_vec_of_cells_and_runs_alike_unwatched(grid in grids(), seed: u64, is_at_once: bool) {
        under_both!(|formalism| {
            let model = space(&grid, seed, is_at_once);
            let own = own::Space { cells: model.cells().to_vec(), grid: grid.clone() };
            let (mut trace, mut own_trace) = (Vec::new(), Vec::new());
            let mut quiet = Simulator::new(model.clone(), formalism).unwrap();
            let mut traced = Simulator::new(model, formalism).unwrap().trace(TextTracer::new(&mut trace));
            let mut own = Simulator::new(own, formalism).unwrap().trace(TextTracer::new(&mut own_trace));
            for step in 0..STEPS {
                advance!(quiet, step, [0, 0]);
                advance!(traced, step, [0, 0]);
                advance!(own, step, [0, 0]);
            }
            let json = |cells| serde_json::to_string(cells).unwrap();
            prop_assert_eq!(json(quiet.model().cells()), json(&own.model().cells));
            drop((traced, own));
            prop_assert_eq!(String::from_utf8(trace).unwrap(), String::from_utf8(own_trace).unwrap());
        });
    }

    #[test]
    fn a_graph_and_a_copy_from_each_step_run_as_the_grid_does(grid in grids(), seed: u64, is_at_once: bool) {
        fn stored<M: Serialize + serde::de::DeserializeOwned>(model: &mut M) {
            let mut bytes = Vec::new();
            ciborium::into_writer(model, &mut bytes).unwrap();
            *model = ciborium::from_reader(&bytes[..]).unwrap();
        }
        // Small grids, since each step stores them twice.
        prop_assume!(grid.len() <= 20);
        under_both!(|formalism| {
            let mut plain = Simulator::new(space(&grid, seed, is_at_once), formalism).unwrap();
            let mut copied = plain.clone();
            let mut graph = Simulator::new(graph_space(&grid, seed, is_at_once), formalism).unwrap();
            for step in 0..STEPS {
                advance!(plain, step, [0, 0]);
                advance!(copied, step, [0, 0]);
                advance!(graph, step, 0);
                copied.edit(stored).unwrap();
                graph.edit(stored).unwrap();
                let on_graph = graph.model().cells().iter().map(|cell| *cell.state()).collect();
                prop_assert_eq!(states(&copied), states(&plain));
                prop_assert_eq!((graph.next_time(), on_graph), states(&plain));
            }
        });
    }
}

#[test]
fn a_flattened_graph_space_sends_what_the_plain_one_does() {
    let model = graph_space(&Grid::moore([3, 3]), 5, false);
    let plain = devs_core::testing::Trial::parallel(model.clone())
        .run_until(5.0)
        .unwrap()
        .on(|y| &y.changed);
    let flat = devs_core::testing::Trial::parallel(flatten(model, devs_core::Parallel).unwrap());
    assert!(plain.len() > 20);
    assert_eq!(flat.run_until(5.0).unwrap().on(|y| &y.changed), plain);
}
