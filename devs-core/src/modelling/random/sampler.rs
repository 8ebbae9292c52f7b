//! A distribution with its stream.

use std::fmt::{self, Debug};
use std::marker::PhantomData;

use rand_distr::Distribution;

use super::streams::Stream;
use crate::base::Explorable;

/// A distribution together with the stream that it draws from.
///
/// ```
/// use devs_core::random::rand_distr::Exp;
/// use devs_core::random::{Sampler, Streams};
///
/// let mut gaps = Sampler::new(Exp::new(0.8)?, Streams::new(1, 0).named("arrivals"));
/// let gap: f64 = gaps.draw();
/// assert!(gap >= 0.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct Sampler<D> {
    #[cfg_attr(feature = "serde", serde(with = "crate::modelling::type_name"))]
    distribution_type: PhantomData<D>,
    distribution: D,
    stream: Stream,
}

impl<D> Sampler<D> {
    /// Draws from `distribution` with the numbers of `stream`.
    pub fn new(distribution: D, stream: Stream) -> Self {
        Self { distribution_type: PhantomData, distribution, stream }
    }

    /// The next value.
    #[inline]
    pub fn draw<V>(&mut self) -> V
    where
        D: Distribution<V>,
    {
        self.distribution.sample(&mut self.stream)
    }
}

/// Leaves out the parameters, which would fill every record of a trace.
impl<D> Debug for Sampler<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Sampler")
    }
}
