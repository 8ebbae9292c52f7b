//! A network with every kind of arrow that a partitioned model can have, and many ties.

use devs_core::Link;
use devs_core::partition::{Assignment, Distributed};
use devs_core::prelude::*;
use devs_core::trace::{Event, TraceError, Tracer};
use devs_examples::phold::mix;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Fault {
    NegativeTa,
    TooSoon,
    OutOfRange,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Packet {
    to: usize,
    delay: Ticks,
    value: u64,
}

/// All that it does follows from a hash of all that it has heard, in order.
#[atomic]
#[time(Ticks)]
#[inputs(far: u64, near: u64, tick: u64)]
#[outputs(far: Packet, to_hub: u64, near: u64, report: u64, late_report: u64)]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Node {
    pub hash: u64,
    nodes: usize,
    pub transitions: u32,
    /// It commits this fault from this transition on.
    fault: Option<(Fault, u32)>,
}

impl Node {
    fn pick(&self, salt: u64, among: u64) -> u64 {
        (mix(mix(self.hash, salt), salt) >> 32) % among
    }

    fn commits(&self, fault: Fault) -> bool {
        self.fault.is_some_and(|(own, from)| own == fault && self.transitions >= from)
    }
}

impl Atomic for Node {
    fn ta(&self) -> Ticks {
        const TAS: [Ticks; 6] = [Ticks(0), Ticks(1), Ticks(1), Ticks(2), Ticks(7), Ticks::INFINITY];
        if self.commits(Fault::NegativeTa) { Ticks(-1) } else { TAS[self.pick(1, 6) as usize] }
    }

    fn output(&self, y: &mut Self::Outputs, _: Clock<Ticks>) {
        for salt in 10..10 + self.pick(2, 4) {
            let to = if self.commits(Fault::OutOfRange) {
                self.nodes
            } else {
                self.pick(salt, self.nodes as u64) as usize
            };
            let delay = if self.commits(Fault::TooSoon) { 1 } else { 2 + self.pick(salt + 10, 3) };
            y.far.send(Packet {
                to,
                delay: Ticks(delay as i64),
                value: self.pick(salt + 20, 1000),
            });
        }
        for (salt, port) in
            (3..).zip([&mut y.to_hub, &mut y.near, &mut y.report, &mut y.late_report])
        {
            port.extend((self.pick(salt, 3) == 0).then(|| self.pick(salt + 30, 1000)));
        }
    }

    fn internal(&mut self, clock: Clock<Ticks>) {
        self.transitions += 1;
        self.hash = mix(self.hash, clock.now().0 as u64);
    }

    fn external(&mut self, x: &mut Self::Inputs, clock: Clock<Ticks>) -> Deadline<Ticks> {
        self.transitions += 1;
        let heard = x.far.drain().chain(x.near.drain()).chain(x.tick.drain());
        self.hash = heard.fold(mix(self.hash, clock.elapsed().0 as u64), mix);
        if self.pick(7, 4) == 0 { Deadline::Keep } else { Deadline::Restart }
    }
}

#[atomic]
#[time(Ticks)]
#[outputs(done: u64)]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Job {
    #[ta(Ticks(*_0 as i64 % 3))]
    #[output(done(*_0))]
    #[internal(Done)]
    Working(u64),
    Done,
}

coupled! {
    #[time(Ticks)]
    #[inputs(job: u64)]
    #[outputs(done: u64)]
    #[derive(Clone, Debug, Default, Serialize, Deserialize)]
    pub(super) struct Hub { jobs: Pool<Job> }
    couplings { jobs[_].done -> self.done; }
    structure {
        self.job(value) => self.jobs.insert(Job::Working(value));
        jobs[k].done => self.jobs.remove(k);
    }
}

coupled! {
    #[time(Ticks)]
    #[inputs(tick: u64, call: (usize, u64))]
    #[outputs(report: u64, late: u64)]
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub(super) struct Network {
        early: Link<u64, Ticks>,
        pub nodes: Distributed<Node>,
        wire: Link<u64, Ticks>,
        hubs: Distributed<Option<Hub>>,
        uplink: Link<u64, Ticks>,
        instant: Link<u64, Ticks>,
        outward: Link<u64, Ticks>,
        #[param] spread: u64,
    }
    couplings {
        self.tick -> nodes[..].tick;
        self.call((j, value)) -> nodes[j].far(value) via wire;
        nodes[_].far(Packet { to, delay, value }) -> nodes[to].far(value) via wire(delay);
        nodes[_].to_hub(value) -> hubs[value as usize % self.hubs.len()].job via uplink;
        // A pair of nodes is always on one worker.
        nodes[i].near(value) -> nodes[i ^ 1].near if value % 2 == 0 && i ^ 1 < self.nodes.len();
        nodes[i].near(value) -> nodes[i].near via instant(Ticks(value as i64 % 2)) if value % 3 == 0;
        nodes[_].report -> self.report;
        nodes[_].late_report -> self.late via outward(3);
        hubs[_].done(value) -> nodes[value as usize % self.nodes.len()].far via wire;
        hubs[_].done(value) -> nodes[..].tick via early if value % 7 == 0;
        hubs[_].done -> self.report;
    }
    partition {
        nodes: Assignment::by(|i, workers| (mix(self.spread, i as u64 / 2) >> 40) as usize % workers),
        hubs,
    }
}

/// A few nodes in every network that has a `fault` commit it, at about the same time.
pub(super) fn network(nodes: usize, seed: u64, fault: Option<Fault>) -> Network {
    let node = move |index: usize| {
        let hash = mix(mix(seed, 1), index as u64);
        Node {
            hash,
            nodes,
            transitions: 0,
            fault: fault.filter(|_| index % 3 == 1).map(|fault| (fault, seed as u32 % 9)),
        }
    };
    Network {
        early: Link::new(Ticks(4)),
        nodes: Distributed::new(nodes, node),
        wire: Link::new(Ticks(2)),
        hubs: Distributed::new(4, |index| (index != 2).then(Hub::default)),
        uplink: Link::new(Ticks(3)),
        instant: Link::new(Ticks(0)),
        outward: Link::new(Ticks(2)),
        spread: seed,
    }
}

/// Every field of every event.
#[derive(Default)]
pub(super) struct Transcript(pub Vec<String>);

impl Tracer for Transcript {
    fn event(
        &mut self,
        Event { time, path, model, kind, .. }: &Event<'_>,
    ) -> Result<(), TraceError> {
        let index = match kind {
            devs_core::trace::EventKind::Transition { state, .. } => state.index(),
            _ => None,
        };
        self.0.push(format!("{time} {path} {} {kind:?} {index:?}", model.type_name()));
        Ok(())
    }

    fn flush(&mut self, now: devs_core::AnyTime) -> Result<(), TraceError> {
        let line = format!("flushed at {now}");
        if self.0.last() != Some(&line) {
            self.0.push(line);
        }
        Ok(())
    }
}

/// The bytes of its checkpoint, which hold every state and deadline.
pub(super) fn saved<M: Model + Serialize, O, Tr>(
    sim: &Simulator<M, devs_core::Parallel, O, Tr>,
) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    sim.save(&file).unwrap();
    std::fs::read(&file).unwrap()
}
