//! Models that are written in two ways, to see what the one costs over the other.

use devs_core::prelude::*;

use super::models::{Node, Server, Sink, Source};
use crate::random::Stream;

coupled! {
    #[derive(Debug)]
    pub struct NamedRing { pub first: Node, pub second: Node }
    couplings { first.out -> second.input; second.out -> first.input; }
}

coupled! {
    #[derive(Debug)]
    pub struct ThreadedRing { #[threads] pub nodes: Vec<Node> }
    couplings { nodes[i].out -> nodes[(i + 1) % self.nodes.len()].input; }
}

/// The server for a job. The last bit of its time of arrival is as good as a coin.
fn server_for(arrived: f64) -> usize {
    arrived.to_bits() as usize % 2
}

coupled! {
    #[derive(Debug)]
    pub struct Servers { pub source: Source, pub servers: Vec<Server>, pub sink: Sink }
    couplings {
        source.job(job) -> servers[server_for(job)].job;
        servers[_].done -> sink.job;
    }
}

coupled! {
    #[derive(Debug)]
    pub struct NamedServers { pub source: Source, pub first: Server, pub second: Server, pub sink: Sink }
    couplings {
        source.job(job) -> first.job if server_for(job) == 0;
        source.job(job) -> second.job if server_for(job) == 1;
        first.done -> sink.job;
        second.done -> sink.job;
    }
}

#[atomic]
#[derive(Debug)]
pub enum Labourer {
    #[ta(1)]
    #[internal({
        *sum += (0..10_000).map(|_| stream.uniform()).sum::<f64>();
        Working { stream: stream.clone(), sum: *sum }
    })]
    Working { stream: Stream, sum: f64 },
}

impl Labourer {
    pub fn new(index: usize) -> Self {
        Self::Working { stream: Stream::new(index), sum: 0.0 }
    }

    pub fn sum(&self) -> f64 {
        let Self::Working { sum, .. } = self;
        *sum
    }
}

coupled! {
    #[derive(Debug)]
    pub struct Gang { pub members: Vec<Labourer> }
}

coupled! {
    #[derive(Debug)]
    pub struct ThreadedGang { #[threads] pub members: Vec<Labourer> }
}
