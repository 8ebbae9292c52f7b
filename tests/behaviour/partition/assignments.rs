//! Who makes which members, and how many messages cross.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use devs_core::Link;
use devs_core::cells::Grid;
use devs_core::partition::{Assignment, Distributed, Partitioned, Summary, Workers};
use devs_core::prelude::*;
use serde::{Deserialize, Serialize};

#[atomic]
#[inputs(call: ())]
#[outputs(call: ())]
#[derive(Clone, Debug, Serialize, Deserialize)]
enum Frog {
    #[ta(1)]
    #[output(call(()))]
    #[internal(Quiet)]
    Calling,
    Quiet,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Way {
    Blocks,
    Grid,
    Graph,
}

const SIDE: usize = 32;
const FROGS: usize = SIDE * SIDE;

coupled! {
    #[derive(Clone, Debug, Serialize, Deserialize)]
    struct Pond { frogs: Distributed<Frog>, air: Link<()>, #[param] neighbours: Vec<Vec<usize>>, #[param] way: Way }
    couplings { frogs[i].call -> frogs[j].call via air for &j in &self.neighbours[i]; }
    partition {
        frogs: match self.way {
            Way::Blocks => Assignment::blocks(),
            Way::Grid => Assignment::grid([SIDE, SIDE]),
            Way::Graph => Assignment::graph(|i| self.neighbours[i].iter().copied()),
        }
    }
}

/// Runs a square grid in which the frog at each place has the index `place × stride`. Returns how many frogs each
/// thread has made.
fn run(way: Way, stride: usize, workers: usize) -> (Vec<usize>, Summary) {
    let grid = Grid::von_neumann([SIDE, SIDE]);
    let mut neighbours = vec![Vec::new(); FROGS];
    for place in 0..FROGS {
        neighbours[place * stride % FROGS]
            .extend(grid.neighbours(place).map(|other| other * stride % FROGS));
    }
    let made = Arc::new(Mutex::new(BTreeMap::new()));
    let counts = made.clone();
    let frogs = Distributed::new(FROGS, move |_| {
        *counts.lock().unwrap().entry(format!("{:?}", std::thread::current().id())).or_insert(0) +=
            1;
        Frog::Calling
    });
    let mut run = Partitioned::new(
        Pond { frogs, air: Link::new(1.0), neighbours, way },
        Workers::threads(workers),
    )
    .unwrap();
    run.run().unwrap();
    let made = made.lock().unwrap().values().copied().collect();
    (made, run.summary())
}

/// The share of the grid's edges that these many straight cuts go through.
fn cuts(count: usize) -> f64 {
    count as f64 / (2 * (SIDE - 1)) as f64
}

#[test]
fn each_worker_makes_only_its_own_members_and_all_have_as_many() {
    for way in [Way::Blocks, Way::Grid, Way::Graph] {
        assert_eq!(run(way, 1, 4).0, [FROGS / 4; 4]);
        let (made, _) = run(way, 1, 3);
        assert_eq!(made.iter().sum::<usize>(), FROGS);
        assert!(made.iter().all(|&count| count.abs_diff(FROGS / 3) < SIDE), "{made:?}");
    }
}

#[test]
fn a_grid_is_cut_into_boxes() {
    assert_eq!(run(Way::Blocks, 1, 16).1.crossing(), cuts(15));
    assert_eq!(run(Way::Grid, 1, 16).1.crossing(), cuts(6));
}

#[test]
fn a_graph_is_cut_well_however_it_is_numbered() {
    let (_, blocks) = run(Way::Blocks, 389, 4);
    assert!(
        blocks.crossing() > 0.5 && blocks.to_string().contains("note: many messages cross"),
        "{blocks}"
    );
    let (_, graph) = run(Way::Graph, 389, 4);
    assert!(graph.crossing() < cuts(6) && graph.balance() == 1.0, "{graph}");
}
