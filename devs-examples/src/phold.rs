//! Teaches links and a partitioned run, with PHOLD: the usual benchmark of parallel simulators (Fujimoto, 1990).
//!
//! Each event at a node makes one more, after 0.1 plus an exponential time of mean 0.9. One time in four that is at a
//! random node, and else at the same one.

use devs_core::Link;
use devs_core::partition::Distributed;
use devs_core::prelude::*;
use devs_core::random::rand::RngExt;
use devs_core::random::rand_distr::Exp1;
use devs_core::random::{Stream, Streams};
use serde::{Deserialize, Serialize};

/// How many events each node schedules at time 0.
pub const FIRST_EVENTS: u32 = 16;
const LOOKAHEAD: f64 = 0.1;
const MEAN_BEYOND: f64 = 0.9;
const REMOTE_ONE_IN: u32 = 4;

/// A node, which counts its events and schedules one for each.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Node {
    index: u32,
    nodes: u32,
    stream: Stream,
    /// How many events it has yet to schedule, besides the one of its state.
    owed: u32,
    /// How many events it has had.
    pub events: u64,
    /// A hash of their times and senders, in their order.
    pub digest: u64,
    state: Phase,
}

#[atomic(impl Node)]
#[inputs(event: u32)]
#[outputs(schedule: (usize, f64))]
#[derive(Clone, Debug, Serialize, Deserialize)]
enum Phase {
    #[external(event(sender) => { self.count(clock.now(), sender); self.draw() })]
    Idle,

    #[ta(0)]
    #[output(schedule((*node as usize, *delay)))]
    #[internal(move if self.owed == 0 { Idle } else { self.owed -= 1; self.draw() })]
    #[external(event(sender) => move { self.count(clock.now(), sender); self.owed += 1; Scheduling { node, delay } })]
    Scheduling { node: u32, delay: f64 },
}

impl Node {
    fn new(index: u32, nodes: u32, streams: &Streams) -> Self {
        let stream = streams.named(index);
        let mut node = Self {
            index,
            nodes,
            stream,
            owed: FIRST_EVENTS - 1,
            events: 0,
            digest: 0,
            state: Phase::Idle,
        };
        node.state = node.draw();
        node
    }

    #[inline]
    fn count(&mut self, now: f64, sender: u32) {
        self.events += 1;
        self.digest = mix(self.digest, now.to_bits() ^ u64::from(sender));
    }

    #[inline(always)]
    fn draw(&mut self) -> Phase {
        // One draw says whether the event is remote, and where.
        let lot = self.stream.random_range(0..REMOTE_ONE_IN * self.nodes);
        let node = if lot < self.nodes { lot } else { self.index };
        Phase::Scheduling {
            node,
            delay: LOOKAHEAD + MEAN_BEYOND * self.stream.sample::<f64, _>(Exp1),
        }
    }
}

/// Adds `value` to a hash. The factor is 2⁶⁴ over the golden ratio.
#[inline]
pub fn mix(digest: u64, value: u64) -> u64 {
    (digest.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

coupled! {
    /// The nodes, and the events that are scheduled for them.
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub struct Phold {
        /// The nodes.
        pub nodes: Distributed<Node>,
        wire: Link<u32>,
    }
    couplings {
        nodes[i].schedule((j, delay)) -> nodes[j].event(i as u32) via wire(delay);
    }
    partition { nodes }
}

impl Phold {
    /// A model of fewer than 2³⁰ nodes, each with a stream of its own.
    pub fn new(nodes: u32, streams: Streams) -> Self {
        let make = move |index| Node::new(index as u32, nodes, &streams);
        Self { nodes: Distributed::new(nodes as usize, make), wire: Link::new(LOOKAHEAD) }
    }
}

/// The number of events and one digest, from the events and the digest of each node.
pub fn total(nodes: &[(u64, u64)]) -> (u64, u64) {
    nodes.iter().fold((0, 0), |(all, so_far), &(events, digest)| {
        (all + events, mix(mix(so_far, events), digest))
    })
}
