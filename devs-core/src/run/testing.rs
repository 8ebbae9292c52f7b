//! Testing one model: timed inputs in, timed outputs out.
//!
//! ```
//! # use devs_core::prelude::*;
//! # #[atomic] #[inputs(job: u32)] #[outputs(done: u32)] #[derive(Debug)]
//! # enum Server {
//! #     #[external(job(job) => Busy(job))] Idle,
//! #     #[ta(5)] #[output(done(*_0))] #[internal(Idle)] Busy(u32),
//! # }
//! use devs_core::testing::Trial;
//!
//! let trial = Trial::classic(Server::Idle).input(1.0, |x| x.job.send(7));
//! let response = trial.input(2.0, |x| x.job.send(8)).run()?;
//! assert_eq!(response.on(|y| &y.done), [(6.0, 7)]);
//!
//! // As text, for a snapshot:
//! assert_eq!(response.to_string(), "6 done 7\n");
//! # Ok::<(), devs_core::Error>(())
//! ```

use alloc::vec::Vec;
use core::fmt;

use super::inputs::TimedInputs;
use super::simulator::Simulator;
use crate::base::{AnyTime, Classic, Error, Formalism, Parallel, Time};
use crate::event::Bags;
use crate::kernel::traits::Model;
use crate::ports::{Port, Ports};

/// A model, and the inputs that it is to get.
///
/// ```
/// # use devs_core::prelude::*;
/// use devs_core::testing::Trial;
///
/// #[atomic] #[inputs(call: u8)] #[outputs(echo: u8)] #[derive(Debug)]
/// enum Valley {
///     #[external(call(word) => Ringing(word))] Still,
///     #[ta(3)] #[output(echo(*_0))] #[internal(Still)] Ringing(u8),
/// }
///
/// let response = Trial::classic(Valley::Still).input(1.0, |x| x.call.send(7)).run()?;
/// assert_eq!(response.on(|y| &y.echo), [(4.0, 7)]);
/// # Ok::<(), devs_core::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Trial<M: Model, F> {
    model: M,
    formalism: F,
    inputs: TimedInputs<M>,
}

impl<M: Model> Trial<M, Classic> {
    /// A trial under Classic DEVS, where an input at a deadline comes first.
    pub fn classic(model: M) -> Self {
        Self::new(model, Classic)
    }
}

impl<M: Model> Trial<M, Parallel> {
    /// A trial under Parallel DEVS, where an input at a deadline meets it in δcon.
    pub fn parallel(model: M) -> Self {
        Self::new(model, Parallel)
    }
}

impl<M: Model, F: Formalism> Trial<M, F> {
    /// A trial under a formalism given as a value.
    pub fn new(model: M, formalism: F) -> Self {
        Self { model, formalism, inputs: TimedInputs::new() }
    }

    /// Adds what `send` sends to the bag that arrives at `time`. Times may come in any order.
    ///
    /// # Panics
    ///
    /// If `time` is negative, infinite or NaN.
    #[track_caller]
    pub fn input(mut self, time: M::Time, send: impl FnOnce(&mut M::Inputs)) -> Self {
        send(self.inputs.at(time));
        self
    }

    /// Runs until every input has arrived and the model is passive.
    ///
    /// # Errors
    ///
    /// If the [`Simulator`] that runs the model fails.
    pub fn run(self) -> Result<Response<M>, Error> {
        self.run_until(Time::INFINITY)
    }

    /// Runs everything up to and including `limit`.
    ///
    /// # Errors
    ///
    /// If the [`Simulator`] that runs the model fails.
    pub fn run_until(mut self, limit: M::Time) -> Result<Response<M>, Error> {
        let mut outputs = Vec::new();
        let mut sim = Simulator::new(self.model, self.formalism)?.observe(|now, _, y| {
            if !y.is_empty() {
                outputs.push((now, y.clone()));
            }
        });
        while self.inputs.next_through(limit).is_some() {
            self.inputs.inject_next(&mut sim)?;
        }
        sim.run_until(limit)?;
        Ok(Response { model: sim.into_model(), outputs })
    }
}

/// What a model sent in a [`Trial`]. It prints as a line for each message: time, port and message.
#[derive(Debug)]
pub struct Response<M: Model> {
    model: M,
    outputs: Vec<(M::Time, M::Outputs)>,
}

impl<M: Model> Response<M> {
    /// The messages on one port, each with its time.
    pub fn on<T: Clone, const RESERVE: usize>(
        &self,
        port: impl Fn(&M::Outputs) -> &Port<T, RESERVE>,
    ) -> Vec<(M::Time, T)> {
        let timed = |(time, y): &(M::Time, _)| {
            Vec::from_iter(port(y).iter().map(|message| (*time, message.clone())))
        };
        self.outputs.iter().flat_map(timed).collect()
    }

    /// The model at the end.
    pub fn model(&self) -> &M {
        &self.model
    }
}

impl<M: Model> fmt::Display for Response<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (time, y) in &self.outputs {
            let time: AnyTime = (*time).into();
            for bag in Bags::new(y).iter() {
                let port = bag.port().name;
                bag.messages().try_for_each(|message| writeln!(f, "{time} {port} {message:?}"))?;
            }
        }
        Ok(())
    }
}
