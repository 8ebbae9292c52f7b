//! Traces, diagrams, and who is stuck.

use devs_core::diagram::Diagram;
use devs_core::prelude::*;
use devs_core::process::{Processes, Resource, processes};

use super::story::played;
use crate::support::{snapshot, trace_of};

#[derive(Clone, Debug)]
struct Table {
    forks: [Resource; 2],
}

#[processes]
#[outputs(full: usize)]
impl Table {
    #[initial]
    async fn host(&mut self) {
        start(self.dine(0));
        let last = start(self.dine(1));
        join(last).await;
    }

    async fn dine(&mut self, seat: usize) {
        for course in 0..2 {
            if seize(self.forks[seat]).within(5).await.is_err() {
                return;
            }
            self.reach(1 - seat, course).await;
        }
        send(full(seat));
    }

    async fn reach(&mut self, fork: usize, course: u8) {
        hold(1).await;
        seize(self.forks[fork]).await;
        if course == 0 {
            release(self.forks[fork]);
        }
    }
}

fn table() -> Table {
    Table { forks: [Resource::new(1), Resource::new(1)] }
}

#[test]
fn a_trace_shows_who_waits_for_what() {
    snapshot!(
        "processes_trace",
        trace_of(Simulator::parallel(Processes::new(table())), |sim| sim.run())
    );
}

#[test]
fn a_diagram_shows_each_flow() {
    snapshot!("processes_dot", Diagram::of(Processes::<Table>::info()).dot());
}

#[test]
fn the_stuck_say_who_holds_what_they_wait_for() {
    let stuck = played(table()).stuck();
    assert_eq!(
        Vec::from_iter(stuck.iter().map(ToString::to_string)),
        [
            "host#0 waits at `join(last)`; dine#2 has not ended",
            "dine#1 waits at `seize(self.forks[fork])`; `forks[1]` is held by dine#2",
            "dine#2 waits at `seize(self.forks[fork])`; `forks[0]` is held by dine#1",
        ]
    );
    assert_eq!((stuck[1].process(), stuck[1].wait()), ("dine", "seize(self.forks[fork])"));
    assert_eq!(Vec::from_iter(stuck[1].behind()), [stuck[2].id()]);
}
