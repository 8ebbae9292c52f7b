//! A Cell-DEVS cell on a graph.

use alloc::boxed::Box;
use core::fmt;
use core::marker::PhantomData;

use devs_macros::atomic;

use super::rule::{Edge, Edges, GraphRule, Neighbour};
use super::topology::Graph;
use crate::base::{Clock, Deadline, Explorable, Result, StateVector, Time};
use crate::kernel::traits::Atomic;
use crate::modelling::cells::timeline::Timeline;

/// A cell of a [`GraphSpace`](crate::cells::GraphSpace).
#[atomic(crate = crate)]
#[time(T)]
#[inputs(
    /// A neighbour's new state, after the place of its edge among those that end here.
    neighbour: (usize, R::State),
    /// A state to take at once, in place of any change that is on its way.
    set: R::State,
)]
#[outputs(
    /// The cell's new state.
    changed: R::State,
)]
// The timeline tells a search if the rule reads the time.
#[independent_of(now, elapsed)]
#[derive(Clone)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound(
        serialize = "R: serde::Serialize, R::State: serde::Serialize, R::Edge: serde::Serialize, T: serde::Serialize",
        deserialize = "R: serde::Deserialize<'de>, R::State: serde::Deserialize<'de>, R::Edge: serde::Deserialize<'de>, T: serde::Deserialize<'de>"
    ))
)]
pub struct GraphCell<R: GraphRule<T>, T: Time = f64> {
    name: Box<str>,
    #[cfg_attr(feature = "serde", serde(with = "crate::modelling::type_name"))]
    rule_type: PhantomData<R>,
    pub(super) rule: R,
    edges: Box<[Edge<R::Edge, R::State>]>,
    timeline: Timeline<R::State, T>,
}

impl<R: GraphRule<T>, T: Time> GraphCell<R, T> {
    /// The cell with this index. `first_states` has those of all.
    pub(super) fn new(
        graph: &Graph<R::Edge>,
        index: usize,
        rule: R,
        first_states: &[R::State],
    ) -> Self {
        let edges = graph.edges_into(index).map(|(from, data)| {
            let neighbour = if from == index {
                Neighbour::Itself
            } else {
                Neighbour::Other(first_states[from].clone())
            };
            (data.clone(), neighbour)
        });
        Self {
            name: graph.name(index).into(),
            rule_type: PhantomData,
            rule,
            edges: edges.collect(),
            timeline: Timeline::new(first_states[index].clone()),
        }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its state.
    pub fn state(&self) -> &R::State {
        self.timeline.state()
    }

    /// Its rule.
    pub fn rule(&self) -> &R {
        &self.rule
    }

    fn take_due(&mut self, now: T) {
        if self.timeline.take_due(now) {
            let is_only_an_output = self.timeline.taken().is_some();
            self.timeline.is_stale |= !is_only_an_output
                || self.edges.iter().any(|(_, neighbour)| matches!(neighbour, Neighbour::Itself));
        }
    }

    fn consider(&mut self, now: T) {
        let Self { rule, edges, timeline, .. } = self;
        timeline.consider(now, |own, occasion| rule.next(own, Edges { edges, occasion }));
    }
}

impl<R: GraphRule<T>, T: Time> Atomic for GraphCell<R, T> {
    fn start_at(&mut self, now: T) {
        self.timeline.last = now;
    }

    fn ta(&self) -> T {
        self.timeline.ta()
    }

    fn output(&self, y: &mut Self::Outputs, clock: Clock<T>) {
        y.changed.extend(self.timeline.due(clock.now()).cloned());
    }

    fn internal(&mut self, clock: Clock<T>) {
        self.take_due(clock.now());
        self.consider(clock.now());
    }

    fn external(&mut self, x: &mut Self::Inputs, clock: Clock<T>) -> Deadline<T> {
        for (slot, state) in x.neighbour.drain() {
            self.edges[slot].1 = Neighbour::Other(state);
            self.timeline.is_stale = true;
        }
        if let Some(state) = x.set.drain().last() {
            self.timeline.set(state, clock.now());
        }
        self.consider(clock.now());
        Deadline::Restart
    }

    fn confluent(&mut self, x: &mut Self::Inputs, clock: Clock<T>) -> Deadline<T> {
        self.take_due(clock.now());
        self.external(x, clock)
    }

    fn __colour(&self) -> Option<[u8; 3]> {
        R::colour(self.state())
    }

    #[inline]
    fn __check(&self) -> Result<()> {
        self.timeline.check()
    }
}

impl<R, T: Time> Explorable for GraphCell<R, T>
where
    R: GraphRule<T, State: Explorable, Edge: Explorable> + Explorable,
{
    fn describe(&self, state: &mut StateVector) {
        (&self.rule, &self.edges, &self.timeline).describe(state);
    }
}

/// The name and the state, which keeps a trace short.
impl<R: GraphRule<T>, T: Time> fmt::Debug for GraphCell<R, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.name)?;
        self.state().fmt(f)
    }
}
