//! The token game of a Petri net, as a user of stateright would write it.

use devs_examples::petri::Net;
use stateright::{Checker, Model, Property};

struct Game(Net);

impl Model for Game {
    type State = Vec<u32>;
    type Action = usize;

    fn init_states(&self) -> Vec<Vec<u32>> {
        vec![self.0.initial.clone()]
    }

    fn actions(&self, marking: &Vec<u32>, actions: &mut Vec<usize>) {
        let transitions = self.0.transitions.iter().enumerate();
        actions
            .extend(transitions.filter(|(_, it)| it.is_enabled(marking)).map(|(index, _)| index));
    }

    fn next_state(&self, marking: &Vec<u32>, transition: usize) -> Option<Vec<u32>> {
        let mut next = marking.clone();
        self.0.transitions[transition].fire(&mut next);
        Some(next)
    }

    fn properties(&self) -> Vec<Property<Self>> {
        let is_live = |game: &Self, marking: &Vec<u32>| {
            game.0.transitions.iter().any(|it| it.is_enabled(marking))
        };
        vec![Property::always("no deadlock", is_live)]
    }
}

/// The states and the transitions that its breadth-first search counts.
pub fn search(net: &Net, threads: usize) -> (u64, u64) {
    let checker = Game(net.clone()).checker().threads(threads).spawn_bfs().join();
    checker.assert_properties();
    // It counts the first state as one that was generated.
    (checker.unique_state_count() as u64, checker.state_count() as u64 - 1)
}
