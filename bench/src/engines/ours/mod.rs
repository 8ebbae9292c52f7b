//! devs-core.

mod models;
mod variants;

use devs_core::prelude::*;
use devs_core::trace::{Event, EventKind, TraceError, Tracer};
use devs_examples::devstone::{DevStone, Hi, Ho, HoMod, Li};
use models::{Life, Mm1, Node, Ring, Server, Sink, Source};
use serde::{Deserialize, Serialize};
use variants::{Gang, Labourer, NamedRing, NamedServers, Servers, ThreadedGang, ThreadedRing};

use super::{Built, Run};
use crate::random::Stream;
use crate::workload::{Board, Counts, Kind, Workload};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Variant {
    Plain,
    /// Two named fields in place of a `Vec` of two.
    Named,
    Threaded,
}

/// What a traced run shows of a workload.
#[derive(Clone, Copy, Debug, Default)]
pub struct Census {
    pub atomics: u64,
    pub transitions: u64,
    pub counts: Counts,
}

pub fn build(workload: Workload, variant: Variant) -> Built {
    Ok(Some(prepare(workload, variant)?))
}

pub fn census(workload: Workload) -> anyhow::Result<Census> {
    prepare(workload, Variant::Plain)?.census()
}

trait Ours: Run {
    fn census(self: Box<Self>) -> anyhow::Result<Census>;
}

struct Prepared<M: Model> {
    sim: Simulator<M>,
    stimulate: fn(&mut M::Inputs),
    until: f64,
    counts: fn(&M) -> Counts,
}

fn prepare(workload: Workload, variant: Variant) -> anyhow::Result<Box<dyn Ours>> {
    match (workload, variant) {
        (Workload::DevStone { kind: Kind::Li, size }, _) => devstone::<Li>(size),
        (Workload::DevStone { kind: Kind::Hi, size }, _) => devstone::<Hi>(size),
        (Workload::DevStone { kind: Kind::Ho, size }, _) => devstone::<Ho>(size),
        (Workload::DevStone { kind: Kind::HoMod, size }, _) => devstone::<HoMod>(size),
        (Workload::Ring { until, .. }, Variant::Named) => {
            let pair = NamedRing { first: Node::new(0), second: Node::new(1) };
            closed(pair, until, |pair| {
                [&pair.first, &pair.second].map(Node::counts).into_iter().sum()
            })
        }
        (Workload::Ring { nodes, until }, Variant::Threaded) => {
            let ring = ThreadedRing { nodes: (0..nodes).map(Node::new).collect() };
            closed(ring, until, |ring| ring.nodes.iter().map(Node::counts).sum())
        }
        (Workload::TwoServers { jobs }, _) => two_servers(jobs, variant),
        (Workload::Heavy { members, until }, _) => heavy(members, until, variant),
        (Workload::Ring { nodes, until }, _) => {
            let ring = Ring { nodes: (0..nodes).map(Node::new).collect() };
            closed(ring, until, |ring| ring.nodes.iter().map(Node::counts).sum())
        }
        (Workload::Mm1 { jobs }, _) => closed(Mm1::new(jobs), f64::INFINITY, Mm1::counts),
        (Workload::Life { side, until }, _) => {
            closed(Life::new(Board::new(side)), until, Life::counts)
        }
    }
}

fn two_servers(jobs: u32, variant: Variant) -> anyhow::Result<Box<dyn Ours>> {
    let source = Source::new(jobs);
    let sink = Sink::EMPTY;
    let [first, second] = [2, 3].map(|stream| Server::new(Stream::new(stream)));
    if variant == Variant::Named {
        return closed(NamedServers { source, first, second, sink }, f64::INFINITY, |model| {
            model.sink.counts()
        });
    }
    closed(Servers { source, servers: vec![first, second], sink }, f64::INFINITY, |model| {
        model.sink.counts()
    })
}

fn heavy(members: usize, until: f64, variant: Variant) -> anyhow::Result<Box<dyn Ours>> {
    fn counts(members: &[Labourer]) -> Counts {
        Counts { sum: members.iter().map(Labourer::sum).sum(), ..Counts::default() }
    }
    let members = (0..members).map(Labourer::new).collect();
    if variant == Variant::Threaded {
        return closed(ThreadedGang { members }, until, |gang| counts(&gang.members));
    }
    closed(Gang { members }, until, |gang| counts(&gang.members))
}

fn devstone<M: DevStone + 'static>(size: usize) -> anyhow::Result<Box<dyn Ours>> {
    let counts = |model: &M| Counts::of(model.counts().fired, model.counts().received);
    let sim = Simulator::parallel(M::new(size, size))?;
    Ok(Box::new(Prepared { sim, stimulate: M::stimulate, until: f64::INFINITY, counts }))
}

fn closed<M: Model<Time = f64> + 'static>(
    model: M,
    until: f64,
    counts: fn(&M) -> Counts,
) -> anyhow::Result<Box<dyn Ours>> {
    Ok(Box::new(Prepared { sim: Simulator::parallel(model)?, stimulate: |_| {}, until, counts }))
}

impl<M: Model<Time = f64>> Run for Prepared<M> {
    fn run(&mut self) -> anyhow::Result<()> {
        self.sim.inject(self.stimulate)?;
        Ok(self.sim.run_until(self.until)?)
    }

    fn counts(self: Box<Self>) -> Counts {
        (self.counts)(self.sim.model())
    }
}

impl<M: Model<Time = f64>> Ours for Prepared<M> {
    fn census(self: Box<Self>) -> anyhow::Result<Census> {
        let mut sim = self.sim.trace(Census::default());
        sim.inject(self.stimulate)?;
        sim.run_until(self.until)?;
        Ok(Census { counts: (self.counts)(sim.model()), ..*sim.tracer() })
    }
}

impl Tracer for Census {
    fn event(&mut self, event: &Event<'_>) -> Result<(), TraceError> {
        self.atomics += u64::from(matches!(event.kind, EventKind::Initial { .. }));
        self.transitions += u64::from(matches!(event.kind, EventKind::Transition { .. }));
        Ok(())
    }
}
