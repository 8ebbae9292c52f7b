//! A choice among receivers.

use std::fmt;
use std::marker::PhantomData;
use std::vec::Vec;

use devs_macros::atomic;

use crate::base::{Explorable, Time};
use crate::modelling::random::Stream;
use crate::modelling::random::rand_distr::Distribution;
use crate::modelling::random::rand_distr::weighted::WeightedIndex;
use crate::ports::Message;

/// Where a job goes: [`RoundRobin`], [`Random`], or by its content with a `fn(&J) -> usize`.
///
/// A checkpoint cannot hold a function. For one, implement this trait on a type of your own.
pub trait Route<J> {
    /// The index of the receiver of `job`.
    fn route(&mut self, job: &J) -> usize;
}

impl<J, F: FnMut(&J) -> usize> Route<J> for F {
    fn route(&mut self, job: &J) -> usize {
        self(job)
    }
}

/// Routes jobs to each receiver in turn.
#[derive(Clone, Debug, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct RoundRobin {
    receivers: usize,
    next: usize,
}

impl RoundRobin {
    /// A route among this many receivers, which starts at index 0.
    ///
    /// # Panics
    ///
    /// If there are none.
    #[track_caller]
    pub fn new(receivers: usize) -> Self {
        assert!(receivers > 0, "a router needs a receiver");
        Self { receivers, next: 0 }
    }
}

impl<J> Route<J> for RoundRobin {
    fn route(&mut self, _: &J) -> usize {
        let after = (self.next + 1) % self.receivers;
        std::mem::replace(&mut self.next, after)
    }
}

/// Routes each job to a receiver at random.
#[derive(Clone, Debug, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct Random {
    weights: WeightedIndex<f64>,
    stream: Stream,
}

impl Random {
    /// A route that gives each receiver a chance in proportion to its weight.
    ///
    /// # Panics
    ///
    /// If a weight is negative or not finite, or none is positive.
    #[track_caller]
    pub fn new(weights: impl IntoIterator<Item = f64>, stream: Stream) -> Self {
        match WeightedIndex::new(weights) {
            Ok(weights) => Self { weights, stream },
            Err(error) => panic!("a router cannot draw by these weights: {error}"),
        }
    }
}

impl<J> Route<J> for Random {
    fn route(&mut self, _: &J) -> usize {
        self.weights.sample(&mut self.stream)
    }
}

/// Sends each job that comes on `job` on `out` at once, with an index for an arrow to follow:
/// `router.out((k, job)) -> stations[k].job(job);`.
///
/// ```
/// use devs_core::blocks::{RoundRobin, Router};
/// use devs_core::testing::Trial;
///
/// let fork: Router<char, _> = Router::new(RoundRobin::new(2));
/// let response = Trial::parallel(fork).input(0.0, |x| x.job.extend(['a', 'b'])).run()?;
/// assert_eq!(response.on(|y| &y.out), [(0.0, (0, 'a')), (0.0, (1, 'b'))]);
/// # Ok::<(), devs_core::Error>(())
/// ```
#[derive(Clone, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct Router<J, R, T = f64> {
    #[cfg_attr(feature = "serde", serde(default, with = "crate::modelling::type_name"))]
    route_type: PhantomData<R>,
    route: R,
    leaving: Vec<(usize, J)>,
    state: Routing,
    #[cfg_attr(feature = "serde", serde(skip))]
    time: PhantomData<T>,
}

#[atomic(impl<J: Message, R: Route<J>, T: Time> Router<J, R, T>, crate = crate)]
#[time(T)]
#[inputs(job: J)]
#[outputs(out: (usize, J))]
#[external(job(job) => { self.leaving.push((self.route.route(&job), job)); Sending })]
#[derive(Clone, Debug, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
enum Routing {
    #[initial]
    Idle,

    #[ta(0)]
    #[output(out(routed.clone()) for routed in &self.leaving)]
    #[internal({ self.leaving.clear(); Idle })]
    Sending,
}

impl<J, R: Route<J>, T: Time> Router<J, R, T> {
    /// A router that asks `route`.
    pub fn new(route: R) -> Self {
        Self {
            route_type: PhantomData,
            route,
            leaving: Vec::new(),
            state: Routing::Idle,
            time: PhantomData,
        }
    }
}

impl<J, R, T> fmt::Debug for Router<J, R, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.state.fmt(f)
    }
}
