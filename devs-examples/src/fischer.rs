//! Teaches the search of all runs: Fischer's protocol for mutual exclusion, which rests on timing alone.
//!
//! The processes share one variable, `turn`. One that finds it empty writes its own number there, which takes up to
//! `write` ticks. It then waits for `wait` ticks, and enters if its number is still there. That is safe just when
//! the wait is longer than the slowest write. If the two are equal, only one order of a tie goes wrong.
//!
//! Each process has a copy of the variable. Under Classic DEVS a write reaches all copies in one step, so they act
//! as one.

use devs_core::explore::Explorable;
use devs_core::prelude::*;
use devs_core::random::{Stream, Streams};

#[derive(Clone, Explorable)]
struct Process {
    number: usize,
    longest_write: Ticks,
    wait: Ticks,
    turn: Option<usize>,
    random: Stream,
    state: Phase,
}

#[atomic(impl Process)]
#[time(Ticks)]
#[inputs(written: Option<usize>)]
#[outputs(write: Option<usize>)]
#[external(written(turn) => { self.turn = turn; continue })]
#[derive(Clone, Debug, Explorable)]
enum Phase {
    #[ta(1)]
    #[internal(if self.turn.is_none() && self.random.chance(0.5) {
        Writing { takes: self.random.choose(Ticks(0)..=self.longest_write) }
    } else {
        Idle
    })]
    Idle,

    #[ta(takes)]
    #[output(write(Some(self.number)))]
    #[internal({ self.turn = Some(self.number); Waiting })]
    Writing {
        // The timer knows what is left of it.
        #[explore(skip)]
        takes: Ticks,
    },

    #[ta(self.wait)]
    #[internal(if self.turn == Some(self.number) { Inside } else { Idle })]
    Waiting,

    #[ta(1)]
    #[internal(if self.random.chance(0.5) { Leaving } else { Inside })]
    Inside,

    #[ta(0)]
    #[output(write(None))]
    #[internal({ self.turn = None; Idle })]
    Leaving,
}

impl std::fmt::Debug for Process {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?} with turn {:?}", self.state, self.turn)
    }
}

coupled! {
    /// Processes that compete for a critical section.
    #[time(Ticks)]
    #[derive(Clone, Debug, Explorable)]
    pub struct Fischer { processes: Vec<Process> }
    couplings {
        processes[i].write -> processes[j].written for j in 0..self.processes.len() if j != i;
    }
}

impl Fischer {
    /// This many processes, whose writes take 0 to `write` ticks, and who then wait for `wait`.
    pub fn new(processes: usize, write: Ticks, wait: Ticks) -> Self {
        let streams = Streams::new(1, 0);
        let process = |number| Process {
            number,
            longest_write: write,
            wait,
            turn: None,
            random: streams.named(number),
            state: Phase::Idle,
        };
        Self { processes: (0..processes).map(process).collect() }
    }

    /// How many are in the critical section.
    pub fn inside(&self) -> usize {
        self.processes.iter().filter(|process| matches!(process.state, Phase::Inside)).count()
    }
}
