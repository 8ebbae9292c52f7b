//! Failures and repairs, for another block to obey.

use std::fmt;
use std::marker::PhantomData;

use devs_macros::atomic;

use super::draw::DrawCheck;
use crate::base::{Explorable, Result, Time};
use crate::modelling::random::Stream;
use crate::modelling::random::rand_distr::Distribution;

/// The failures of one server. It sends `fail` after each time up that it draws from `U`, and `repair` after each
/// time down from `D`. The times up pass whether the server works or is idle.
///
/// ```
/// # use devs_core::prelude::*;
/// use devs_core::blocks::Breakdowns;
/// use devs_core::random::{Fixed, Streams};
///
/// let wear: Breakdowns<_, _> = Breakdowns::new(Fixed(100.0), Fixed(5.0), Streams::new(1, 0).named("wear"));
/// let mut sim = Simulator::parallel(wear)?;
/// assert_eq!([sim.step()?, sim.step()?], [Some(100.0), Some(105.0)]);
/// # Ok::<(), devs_core::Error>(())
/// ```
#[derive(Clone, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct Breakdowns<U, D, T = f64> {
    #[cfg_attr(feature = "serde", serde(with = "crate::modelling::type_name"))]
    up_type: PhantomData<U>,
    up: U,
    #[cfg_attr(feature = "serde", serde(with = "crate::modelling::type_name"))]
    down_type: PhantomData<D>,
    down: D,
    stream: Stream,
    state: Health<T>,
    #[cfg_attr(feature = "serde", serde(skip))]
    draws: DrawCheck,
}

#[atomic(impl<U: Distribution<f64>, D: Distribution<f64>, T: Time> Breakdowns<U, D, T>, crate = crate, __check = check)]
#[time(T)]
#[outputs(fail: (), repair: ())]
#[derive(Clone, Debug, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
enum Health<T> {
    #[initial]
    #[ta(lasts)]
    #[output(fail(()))]
    #[internal(Down { lasts: self.draws.after(T::ZERO, self.down.sample(&mut self.stream)) })]
    Up { lasts: T },

    #[ta(lasts)]
    #[output(repair(()))]
    #[internal(Up { lasts: self.draws.after(T::ZERO, self.up.sample(&mut self.stream)) })]
    Down { lasts: T },
}

impl<U: Distribution<f64>, D: Distribution<f64>, T: Time> Breakdowns<U, D, T> {
    /// The failures of a server that starts in order.
    pub fn new(up: U, down: D, mut stream: Stream) -> Self {
        let (lasts, draws) = DrawCheck::first(&up, &mut stream);
        let state = Health::Up { lasts };
        Self { up_type: PhantomData, up, down_type: PhantomData, down, stream, state, draws }
    }

    fn check(&self) -> Result<()> {
        self.draws.result(if matches!(self.state, Health::Up { .. }) {
            "time to a failure"
        } else {
            "time of repair"
        })
    }
}

impl<U, D, T: Time> fmt::Debug for Breakdowns<U, D, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.state.fmt(f)
    }
}
