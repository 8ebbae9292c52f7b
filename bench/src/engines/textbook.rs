//! The atomic models as the four textbook functions, which both xDEVS crates take.

use std::collections::VecDeque;

use super::tally::Tally;
use crate::random::Stream;
use crate::workload::{LifeCell, MEAN_GAP, MEAN_SERVICE};

/// An atomic model with one input and one output. The engine counts what it receives.
pub trait Behaviour: 'static {
    type Message;

    fn ta(&self) -> f64;

    fn output(&self) -> Self::Message;

    fn internal(&mut self, _: &mut Tally) {}

    fn external(&mut self, _elapsed: f64, _bag: &[Self::Message], _: &mut Tally) {}
}

/// Sends the message that starts DEVStone, and is not counted.
pub struct Start {
    pub sigma: f64,
}

impl Behaviour for Start {
    type Message = u32;

    fn internal(&mut self, _: &mut Tally) {
        self.sigma = f64::INFINITY;
    }

    fn ta(&self) -> f64 {
        self.sigma
    }

    fn output(&self) -> u32 {
        0
    }
}

pub struct Stone {
    pub sigma: f64,
}

impl Behaviour for Stone {
    type Message = u32;

    fn ta(&self) -> f64 {
        self.sigma
    }

    fn output(&self) -> u32 {
        0
    }

    fn internal(&mut self, tally: &mut Tally) {
        tally.fired += 1;
        self.sigma = f64::INFINITY;
    }

    fn external(&mut self, _: f64, _: &[u32], _: &mut Tally) {
        self.sigma = 0.0;
    }
}

pub struct Node {
    stream: Stream,
    sigma: f64,
}

impl Node {
    pub fn new(mut stream: Stream) -> Self {
        Self { sigma: stream.ring_delay(), stream }
    }
}

impl Behaviour for Node {
    type Message = u32;

    fn internal(&mut self, tally: &mut Tally) {
        tally.fired += 1;
        self.sigma = self.stream.ring_delay();
    }

    fn external(&mut self, elapsed: f64, _: &[u32], _: &mut Tally) {
        self.sigma -= elapsed;
    }

    fn ta(&self) -> f64 {
        self.sigma
    }

    fn output(&self) -> u32 {
        1
    }
}

pub struct Source {
    stream: Stream,
    left: u32,
    sigma: f64,
    next_arrival: f64,
}

impl Source {
    pub fn new(jobs: u32) -> Self {
        let mut stream = Stream::of_source();
        let sigma = stream.exponential(MEAN_GAP);
        Self { stream, left: jobs, sigma, next_arrival: sigma }
    }
}

impl Behaviour for Source {
    type Message = f64;

    fn ta(&self) -> f64 {
        self.sigma
    }

    fn output(&self) -> f64 {
        self.next_arrival
    }

    fn internal(&mut self, tally: &mut Tally) {
        tally.fired += 1;
        self.left -= 1;
        self.sigma = if self.left > 0 { self.stream.exponential(MEAN_GAP) } else { f64::INFINITY };
        self.next_arrival += self.sigma;
    }
}

pub struct Server {
    stream: Stream,
    present: VecDeque<f64>,
    sigma: f64,
}

impl Server {
    pub fn new() -> Self {
        Self { stream: Stream::of_server(), present: VecDeque::new(), sigma: f64::INFINITY }
    }
}

impl Behaviour for Server {
    type Message = f64;

    fn ta(&self) -> f64 {
        self.sigma
    }

    fn output(&self) -> f64 {
        self.present[0]
    }

    fn internal(&mut self, tally: &mut Tally) {
        tally.fired += 1;
        self.present.pop_front();
        self.sigma = if self.present.is_empty() {
            f64::INFINITY
        } else {
            self.stream.exponential(MEAN_SERVICE)
        };
    }

    fn external(&mut self, elapsed: f64, bag: &[f64], _: &mut Tally) {
        self.sigma = if self.present.is_empty() {
            self.stream.exponential(MEAN_SERVICE)
        } else {
            self.sigma - elapsed
        };
        bag.iter().for_each(|&job| self.present.push_back(job));
    }
}

pub struct Sink {
    pub now: f64,
}

impl Behaviour for Sink {
    type Message = f64;

    fn ta(&self) -> f64 {
        f64::INFINITY
    }

    fn output(&self) -> f64 {
        unreachable!("a sink is passive")
    }

    fn external(&mut self, elapsed: f64, bag: &[f64], tally: &mut Tally) {
        self.now += elapsed;
        bag.iter().for_each(|arrived| tally.sum += self.now - arrived);
    }
}

impl Behaviour for LifeCell {
    type Message = i8;

    fn ta(&self) -> f64 {
        if self.will_change() { 1.0 } else { f64::INFINITY }
    }

    fn output(&self) -> i8 {
        self.news()
    }

    fn internal(&mut self, tally: &mut Tally) {
        tally.fired += 1;
        self.change();
    }

    fn external(&mut self, _: f64, bag: &[i8], _: &mut Tally) {
        self.hear(bag.iter().sum());
    }
}
