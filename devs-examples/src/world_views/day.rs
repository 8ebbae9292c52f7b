//! What the views have in common.

use devs_core::prelude::*;
use devs_core::random::rand::SeedableRng;
use devs_core::random::rand_distr::{Exp, ExpError};
use devs_core::random::{Sampler, Stream, Streams};

/// A model without ports.
#[interface]
#[derive(Debug)]
pub struct Closed;

/// The customers of one run, and the random numbers for them.
#[derive(Clone, Debug)]
pub struct Day {
    pub(super) customers: u64,
    pub(super) gap: Exp<f64>,
    pub(super) service: Exp<f64>,
    pub(super) streams: Streams,
}

impl Day {
    /// A day on which this many customers come.
    ///
    /// # Errors
    ///
    /// If a rate below is changed to one that is not valid.
    pub fn new(customers: u64) -> Result<Self, ExpError> {
        Ok(Self {
            customers,
            gap: Exp::new(1.0 / 1.25)?,
            service: Exp::new(1.0)?,
            streams: Streams::new(1, 0),
        })
    }

    pub(super) fn gaps(&self) -> Sampler<Exp<f64>> {
        let mut stream = self.streams.named("gaps");
        // The block `Source` begins by splitting off a stream for its jobs.
        Stream::from_rng(&mut stream);
        Sampler::new(self.gap, stream)
    }

    pub(super) fn services(&self) -> Sampler<Exp<f64>> {
        Sampler::new(self.service, self.streams.named("services"))
    }
}
