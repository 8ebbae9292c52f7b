//! A run of cells on a graph, of which some change at once.

use devs_core::cells::{Change, Edges, Graph, GraphRule, GraphSpace, OutputDelay};
use devs_core::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Tide(Option<OutputDelay>);

impl GraphRule for Tide {
    type State = Option<u8>;
    type Edge = u8;

    fn next(&mut self, own: &Option<u8>, around: Edges<'_, Option<u8>, u8>) -> Change<Option<u8>> {
        let heard: u8 = around.iter().map(|(weight, other)| weight * other.unwrap_or(0)).sum();
        let level = (heard + own.unwrap_or(0) + 1) % 5;
        let (state, delay) = (level.checked_sub(1), f64::from(3 - level % 3));
        match self.0 {
            Some(kind) => Change::at_once(state, kind, delay),
            None => Change::inertial(state, delay),
        }
    }
}

/// The run within an instant of Classic DEVS, with changes on their way.
pub(crate) fn isles() -> Result<Simulator<GraphSpace<Tide>, devs_core::Classic>, devs_core::Error> {
    let ferries = [
        ("Arran", "Bute", 1),
        ("Bute", "Coll", 2),
        ("Coll", "Islay", 3),
        ("Arran", "Arran", 2),
        ("Islay", "Arran", 1),
    ];
    let mut kinds =
        [Some(OutputDelay::Transport), Some(OutputDelay::Hybrid), Some(OutputDelay::Inertial)]
            .into_iter();
    let space = GraphSpace::new(Graph::from_iter(ferries).both_ways(), |_| {
        (Tide(kinds.next().flatten()), None)
    });
    let mut sim = Simulator::classic(space)?;
    (0..17).try_for_each(|_| sim.step().map(drop))?;
    Ok(sim)
}
