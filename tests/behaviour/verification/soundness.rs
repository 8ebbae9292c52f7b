//! Random networks with planted faults, against an enumeration that merges nothing and shares no code with the
//! kernel.

use std::collections::BTreeSet;
use std::sync::Mutex;

use devs_core::explore::{Explorable, Explore, Verdict};
use devs_core::prelude::*;
use devs_core::random::rand::RngExt;
use devs_core::random::{Stream, Streams};
use devs_core::{Classic, Flat, flatten};

use super::models::stream;

const NODES: usize = 3;
const PHASES: usize = 4;
const DEPTH: usize = 7;

/// One phase of one node.
#[derive(Clone, Copy, Debug)]
struct Row {
    ta: Option<i64>,
    /// It chooses one of these at its deadline.
    internal: [usize; 2],
    /// Its output goes to the node that is this many further on.
    sends: Option<usize>,
    external: Reaction,
}

#[derive(Clone, Copy, Debug)]
enum Reaction {
    Ignore,
    Keep,
    Go(usize),
    /// It goes there only after 2 ticks or more without a transition.
    GoIfRested(usize),
}

type Table = [Row; PHASES];

fn random_table(random: &mut Stream) -> Table {
    [(); PHASES].map(|()| {
        let [first, second, third] = [(); 3].map(|()| random.random_range(0..PHASES));
        Row {
            ta: [None, Some(0), Some(1), Some(1), Some(2), Some(2), Some(3), Some(4)]
                [random.random_range(0..8)],
            internal: [first, if random.random_bool(0.4) { second } else { first }],
            sends: random.random_bool(0.6).then(|| random.random_range(1..NODES)),
            external: [
                Reaction::Ignore,
                Reaction::Keep,
                Reaction::Go(third),
                Reaction::GoIfRested(third),
            ][random.random_range(0..4)],
        }
    })
}

#[derive(Clone, Debug, Explorable)]
struct Node {
    number: usize,
    #[explore(skip)]
    table: Table,
    random: Stream,
    state: Phase,
}

#[atomic(impl Node)]
#[time(Ticks)]
#[inputs(poke: ())]
#[outputs(poke: usize)]
#[external(in Plain | Timing: poke if matches!(self.row().external, Reaction::Keep) => continue)]
#[derive(Clone, Debug, Explorable)]
enum Phase {
    #[ta(self.ta_of_row())]
    #[output(poke((self.number + hop) % NODES) if let Some(hop) = self.row().sends)]
    #[internal(self.go_on())]
    #[external(poke if let Reaction::Go(to) = self.row().external => self.phase(to))]
    Plain(usize),

    #[ta(self.ta_of_row())]
    #[output(poke((self.number + hop) % NODES) if let Some(hop) = self.row().sends)]
    #[internal(self.go_on())]
    #[external(poke if let Reaction::GoIfRested(to) = self.row().external && clock.elapsed() >= Ticks(2) => self.phase(to))]
    Timing(usize),
}

impl Node {
    fn new(number: usize, table: Table) -> Self {
        let node = Self { number, table, random: stream(), state: Phase::Plain(0) };
        Self { state: node.phase(0), ..node }
    }

    fn index(&self) -> usize {
        let (Phase::Plain(index) | Phase::Timing(index)) = self.state;
        index
    }

    fn row(&self) -> Row {
        self.table[self.index()]
    }

    fn ta_of_row(&self) -> Ticks {
        self.row().ta.map_or(Ticks::INFINITY, Ticks)
    }

    fn phase(&self, index: usize) -> Phase {
        match self.table[index].external {
            Reaction::GoIfRested(_) => Phase::Timing(index),
            _ => Phase::Plain(index),
        }
    }

    fn go_on(&mut self) -> Phase {
        let [first, second] = self.row().internal;
        let takes_second = first != second && self.random.chance(0.5);
        self.phase(if takes_second { second } else { first })
    }
}

coupled! {
    #[time(Ticks)]
    #[inputs(poke: usize)]
    #[outputs(poke: ())]
    #[derive(Clone, Debug, Explorable)]
    struct Pair { nodes: Vec<Node> }
    couplings {
        self.poke(to) -> nodes[to].poke(());
        nodes[_].poke(to) -> nodes[to].poke(()) if to < 2;
        nodes[_].poke(to) -> self.poke(()) if to == 2;
    }
}

coupled! {
    #[time(Ticks)]
    #[derive(Clone, Debug, Explorable)]
    struct Network { pair: Flat<Pair, Classic>, third: Node }
    couplings { pair.poke -> third.poke; third.poke -> pair.poke; }
}

impl Network {
    fn new(tables: [Table; NODES]) -> Self {
        let pair = Pair { nodes: vec![Node::new(0, tables[0]), Node::new(1, tables[1])] };
        Self { pair: flatten(pair, Classic).unwrap(), third: Node::new(2, tables[2]) }
    }

    fn phases(&self) -> Phases {
        let nodes = &self.pair.inner().nodes;
        [&nodes[0], &nodes[1], &self.third].map(Node::index)
    }
}

type Phases = [usize; NODES];

/// A moment of a run, with absolute times.
#[derive(Clone, Copy)]
struct Moment {
    now: i64,
    phases: Phases,
    last: [i64; NODES],
    next: [Option<i64>; NODES],
}

impl Moment {
    fn enter(&mut self, node: usize, phase: usize, tables: &[Table; NODES]) {
        self.phases[node] = phase;
        self.last[node] = self.now;
        self.next[node] = tables[node][phase].ta.map(|ta| self.now + ta);
    }

    fn due(&self) -> Option<i64> {
        self.next.into_iter().flatten().min()
    }

    fn after(mut self, node: usize, phase: usize, tables: &[Table; NODES]) -> Self {
        self.now = self.next[node].unwrap();
        if let Some(hop) = tables[node][self.phases[node]].sends {
            let to = (node + hop) % NODES;
            match tables[to][self.phases[to]].external {
                Reaction::Keep => self.last[to] = self.now,
                Reaction::Go(phase) => self.enter(to, phase, tables),
                Reaction::GoIfRested(phase) if self.now - self.last[to] >= 2 => {
                    self.enter(to, phase, tables)
                }
                Reaction::GoIfRested(_) | Reaction::Ignore => {}
            }
        }
        self.enter(node, phase, tables);
        self
    }
}

/// Shows `visit` every run of up to `DEPTH` steps that begins with `run`.
fn enumerate(run: &mut Vec<Moment>, tables: &[Table; NODES], visit: &mut impl FnMut(&[Moment])) {
    visit(run);
    let moment = run[run.len() - 1];
    for node in
        (0..NODES).filter(|&node| moment.next[node].is_some() && moment.next[node] == moment.due())
    {
        for phase in BTreeSet::from(tables[node][moment.phases[node]].internal) {
            if run.len() <= DEPTH {
                run.push(moment.after(node, phase, tables));
                enumerate(run, tables, visit);
                run.pop();
            }
        }
    }
}

const WITHIN: i64 = 2;

fn is_trigger(phases: Phases) -> bool {
    phases[0] == 1
}

fn is_response(phases: Phases) -> bool {
    phases[2] == 2 || phases[0] == 3
}

/// Whether a trigger of this run has no response, and the next step is too late for one.
fn is_late(run: &[Moment]) -> bool {
    let unanswered = run.iter().rev().take_while(|moment| !is_response(moment.phases));
    let earliest = unanswered.filter(|moment| is_trigger(moment.phases)).last();
    earliest.is_some_and(|trigger| {
        run[run.len() - 1].due().is_none_or(|due| due > trigger.now + WITHIN)
    })
}

#[test]
fn a_search_sees_what_an_enumeration_sees_and_its_counterexamples_are_as_short() {
    let mut verdicts = BTreeSet::new();
    for seed in 0..300 {
        let mut random = Streams::new(seed, 0).named("network");
        let tables = [(); NODES].map(|()| random_table(&mut random));
        let planted: Phases = [(); NODES].map(|()| random.random_range(0..PHASES));

        let mut start =
            Moment { now: 0, phases: [0; NODES], last: [0; NODES], next: [None; NODES] };
        (0..NODES).for_each(|node| start.enter(node, 0, &tables));
        let mut expected = BTreeSet::new();
        let mut shortest = [usize::MAX; 3];
        let mut soonest = i64::MAX;
        enumerate(&mut vec![start], &tables, &mut |run| {
            let end = run[run.len() - 1];
            expected.insert(end.phases);
            let faults = [end.phases == planted, end.due().is_none(), is_late(run)];
            for (shortest, _) in shortest.iter_mut().zip(faults).filter(|(_, is_fault)| *is_fault) {
                *shortest = (*shortest).min(run.len() - 1);
            }
            soonest = if end.phases == planted { soonest.min(end.now) } else { soonest };
        });

        let seen = Mutex::new(BTreeSet::new());
        let note = |network: &Network| {
            seen.lock().unwrap().insert(network.phases());
            true
        };
        let explore = || Explore::classic(Network::new(tables)).keep_going().threads(1);
        _ = explore().always("noted", note).step_limit(DEPTH as u64).run().unwrap();
        assert_eq!(*seen.lock().unwrap(), expected, "seed {seed}");

        let explore = explore()
            .always("sound", |it| it.phases() != planted)
            .no_deadlock()
            .responds(
                "answers",
                |it| is_trigger(it.phases()),
                |it| is_response(it.phases()),
                Ticks(WITHIN),
            )
            .eventually("planted", |it| it.phases() == planted)
            .time_to("when", |it| it.phases() == planted)
            .step_limit(60);
        let findings = explore.run().unwrap();
        for (name, shortest) in ["sound", "no deadlock", "answers"].into_iter().zip(shortest) {
            let found =
                findings.run_of(name).map(|run| run.steps()).filter(|&steps| steps <= DEPTH);
            assert_eq!(found.unwrap_or(usize::MAX), shortest, "{name}, seed {seed}");
            verdicts.insert((name, findings.verdict_of(name) == Verdict::Proved, found.is_some()));
        }
        for run in ["sound", "answers", "planted", "no zero-time loop"]
            .into_iter()
            .filter_map(|name| findings.run_of(name))
        {
            assert!(explore.is_refuted_by(run).unwrap(), "seed {seed}: {run}");
        }
        if let Some(times) = findings.time_to("when") {
            assert!(times.start().0 <= soonest, "seed {seed}");
            assert_eq!(
                *times.end() < Ticks::INFINITY,
                findings.verdict_of("planted") == Verdict::Proved,
                "seed {seed}"
            );
        }
    }
    for name in ["sound", "no deadlock", "answers"] {
        assert!(
            verdicts.contains(&(name, true, false)) && verdicts.contains(&(name, false, true)),
            "{verdicts:?}"
        );
    }
}
