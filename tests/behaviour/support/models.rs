use std::fmt::Debug;

use devs_core::prelude::*;
use serde::{Deserialize, Serialize};

/// Sends its messages at one time.
#[atomic]
#[outputs(out: M)]
#[derive(Clone, Debug)]
pub(crate) enum Shot<M: Clone + Debug = u32> {
    #[ta(at)]
    #[output(out(message.clone()) for message in messages)]
    #[internal(Spent)]
    Loaded {
        at: f64,
        messages: Vec<M>,
    },
    Spent,
}

pub(crate) fn shot<M: Clone + Debug>(at: f64, messages: impl Into<Vec<M>>) -> Shot<M> {
    Shot::Loaded { at, messages: messages.into() }
}

/// Keeps every bag that it gets, with its time.
#[atomic]
#[inputs(input: M)]
#[derive(Clone, Debug)]
pub(crate) struct Sink<M: Clone + Debug = u32> {
    pub bags: Vec<(f64, Vec<M>)>,
}

impl<M: Clone + Debug> Default for Sink<M> {
    fn default() -> Self {
        Self { bags: Vec::new() }
    }
}

impl<M: Clone + Debug> Atomic for Sink<M> {
    fn external(&mut self, x: &mut Self::Inputs, clock: Clock) -> Deadline {
        self.bags.push((clock.now(), x.input.drain().collect()));
        Deadline::Keep
    }
}

impl<M: Clone + Debug> Sink<M> {
    pub(crate) fn messages(&self) -> Vec<M> {
        self.bags.iter().flat_map(|(_, bag)| bag.clone()).collect()
    }
}

/// Sends on, plus 1, the last message that it got a time unit ago.
#[atomic]
#[inputs(input: u32)]
#[outputs(out: u32)]
#[external(input(value) => Holding(value))]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Relay {
    #[initial]
    Empty,
    #[ta(1)]
    #[output(out(_0 + 1))]
    #[internal(Empty)]
    Holding(u32),
}

/// Sends how often it has fired, once a period. Inputs are counted, and leave the deadline alone.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Ticker<T: Time = f64> {
    pub period: T,
    pub fired: u32,
    pub heard: u32,
    state: Ticking,
}

#[atomic(impl<T: Time> Ticker<T>)]
#[time(T)]
#[inputs(input: u32)]
#[outputs(out: u32)]
#[derive(Clone, Debug, Serialize, Deserialize)]
enum Ticking {
    #[ta(self.period)]
    #[output(out(self.fired))]
    #[internal({ self.fired += 1; On })]
    #[external(input(_) => { self.heard += 1; continue })]
    On,
}

pub(crate) fn ticker<T: Time>(period: T) -> Ticker<T> {
    Ticker { period, fired: 0, heard: 0, state: Ticking::On }
}

coupled! {
    /// Each ticker sends to the next.
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub(crate) struct Ring { pub nodes: Vec<Ticker> }
    couplings {
        nodes[i].out -> nodes[(i + 1) % self.nodes.len()].input;
    }
}

/// A ring whose periods lie between 1 and 2, and nearly all differ.
pub(crate) fn ring(len: u32) -> Ring {
    let period = |i: u32| 1.0 + f64::from(i.wrapping_mul(2_654_435_761)) / 2_f64.powi(32);
    Ring { nodes: (0..len).map(|i| ticker(period(i))).collect() }
}

coupled! {
    /// A relay, and then the rest of the chain.
    #[inputs(input: u32)]
    #[outputs(out: u32)]
    #[derive(Debug, Serialize, Deserialize)]
    pub(crate) struct Chain { pub head: Relay, pub rest: Option<Box<Self>> }
    couplings {
        self.input -> head.input;
        head.out -> rest.input;
        head.out -> self.out if self.rest.is_none();
        rest.out -> self.out;
    }
}

pub(crate) fn chain(levels: usize) -> Chain {
    let last = Chain { head: Relay::Empty, rest: None };
    (1..levels).fold(last, |rest, _| Chain { head: Relay::Empty, rest: Some(Box::new(rest)) })
}
