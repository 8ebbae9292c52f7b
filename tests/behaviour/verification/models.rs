//! Small models that several of these tests search.

use devs_core::explore::Explorable;
use devs_core::prelude::*;
use devs_core::random::{Stream, Streams};

pub(super) fn stream() -> Stream {
    Streams::new(1, 0).named("choices")
}

/// Sends its number at time 1.
#[atomic]
#[time(Ticks)]
#[outputs(done: u8)]
#[derive(Clone, Debug, Explorable)]
pub(super) enum Runner {
    #[ta(1)]
    #[output(done(*_0))]
    #[internal(Home)]
    Running(u8),
    Home,
}

#[atomic]
#[time(Ticks)]
#[inputs(done: u8)]
#[derive(Clone, Debug, Explorable)]
pub(super) enum Judge {
    #[external(done(runner) => { order.push(runner); continue })]
    Watching { order: Vec<u8> },
}

coupled! {
    #[time(Ticks)]
    #[outputs(done: u8)]
    #[derive(Clone, Debug, Explorable)]
    pub(super) struct Team { runners: [Runner; 2] }
    couplings { runners[_].done -> self.done; }
}

coupled! {
    /// Three runners who tie, two of them one level down.
    #[time(Ticks)]
    #[derive(Clone, Debug, Explorable)]
    pub(super) struct Race { team: Team, loner: Runner, judge: Judge }
    couplings { team.done -> judge.done; loner.done -> judge.done; }
}

impl Race {
    pub(super) fn new() -> Self {
        let team = Team { runners: [0, 1].map(Runner::Running) };
        Self { team, loner: Runner::Running(2), judge: Judge::Watching { order: Vec::new() } }
    }

    pub(super) fn order(&self) -> Vec<u8> {
        let Judge::Watching { order } = &self.judge;
        order.clone()
    }
}

/// Rests for 3, works for 2 to 5, and after that may give up for good.
#[derive(Clone, Debug, Explorable)]
pub(super) struct Worker {
    pub quits: f64,
    pub random: Stream,
    pub state: Shift,
}

#[atomic(impl Worker)]
#[time(Ticks)]
#[derive(Clone, Debug, Explorable)]
pub(super) enum Shift {
    #[ta(3)]
    #[internal(Working(self.random.choose(Ticks(2)..=Ticks(5))))]
    Resting,
    #[ta(_0)]
    #[internal(Paid)]
    Working(Ticks),
    #[ta(0)]
    #[internal(if self.random.chance(self.quits) { Gone } else { Resting })]
    Paid,
    Gone,
}

impl Worker {
    pub(super) fn new(quits: f64) -> Self {
        Self { quits, random: stream(), state: Shift::Resting }
    }

    pub(super) fn is_working(&self) -> bool {
        matches!(self.state, Shift::Working(_))
    }

    pub(super) fn is_paid(&self) -> bool {
        matches!(self.state, Shift::Paid)
    }

    pub(super) fn is_gone(&self) -> bool {
        matches!(self.state, Shift::Gone)
    }
}

/// Shines for 3 after a press. A press in that time breaks it.
#[atomic]
#[time(Ticks)]
#[inputs(press: ())]
#[derive(Clone, Debug, PartialEq, Explorable)]
pub(super) enum Lamp {
    #[external(press => On)]
    Off,
    #[ta(3)]
    #[internal(Off)]
    #[external(press => Broken)]
    On,
    Broken,
}

/// Counts for ever.
#[atomic]
#[time(Ticks)]
#[derive(Clone, Debug, Explorable)]
pub(super) enum Counter {
    #[ta(1)]
    #[internal(At(*_0 + 1))]
    At(u64),
}
