//! The distributions that rand_distr lacks.

use std::error::Error;
use std::marker::PhantomData;
use std::ops::{Bound, RangeBounds};
use std::string::{String, ToString};
use std::sync::Arc;
use std::vec::Vec;
use std::{fmt, format};

use rand::{Rng, RngExt};
use rand_distr::Distribution;

use super::streams::Streams;
use crate::base::{Explorable, StateVector};

/// A truncation is tried on this many draws, and must keep [`LEAST_KEPT`] of them.
const TRIAL_DRAWS: usize = 20_000;
const LEAST_KEPT: usize = 20;

/// The distribution that always gives this value, and draws nothing.
#[derive(Clone, Copy, Debug, PartialEq, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct Fixed(pub f64);

impl Distribution<f64> for Fixed {
    #[inline]
    fn sample<R: Rng + ?Sized>(&self, _: &mut R) -> f64 {
        self.0
    }
}

/// The distribution of recorded values: it draws each of them equally often. A clone shares them.
///
/// ```
/// use devs_core::random::{Empirical, Sampler, Streams};
///
/// let mut minutes = Sampler::new(Empirical::new([4.0, 4.5, 9.0])?, Streams::new(1, 0).named("service"));
/// assert!([4.0, 4.5, 9.0].contains(&minutes.draw::<f64>()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct Empirical {
    sorted: Arc<[f64]>,
    is_interpolated: bool,
}

impl Empirical {
    /// The distribution of these values, in any order.
    ///
    /// # Errors
    ///
    /// If there is none, or one is not finite.
    pub fn new(values: impl IntoIterator<Item = f64>) -> Result<Self, DistributionError> {
        let mut sorted = Vec::from_iter(values);
        if let Some(value) = sorted.iter().find(|value| !value.is_finite()) {
            return Err(DistributionError(format!(
                "an empirical distribution cannot hold {value}"
            )));
        }
        if sorted.is_empty() {
            return Err(DistributionError("an empirical distribution needs a value".to_string()));
        }
        sorted.sort_unstable_by(f64::total_cmp);
        Ok(Self { sorted: sorted.into(), is_interpolated: false })
    }

    /// Draws between the values too: each gap between two neighbours equally often, and evenly within it.
    /// The lowest and the highest value then weigh half as much as the others.
    #[must_use]
    pub fn interpolated(self) -> Self {
        Self { is_interpolated: true, ..self }
    }
}

impl Distribution<f64> for Empirical {
    fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> f64 {
        // One number for each draw, so that common random numbers stay in step.
        let share: f64 = rng.random();
        let last = self.sorted.len() - 1;
        if !self.is_interpolated || last == 0 {
            return self.sorted[((share * self.sorted.len() as f64) as usize).min(last)];
        }
        let position = share * last as f64;
        let below = (position as usize).min(last - 1);
        self.sorted[below]
            + (position - below as f64) * (self.sorted[below + 1] - self.sorted[below])
    }
}

impl fmt::Debug for Empirical {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Empirical").field("values", &self.sorted.len()).finish_non_exhaustive()
    }
}

/// The distribution `D` within a range: it draws again until a value lies there.
///
/// ```
/// use devs_core::random::rand_distr::{Distribution, Normal};
/// use devs_core::random::{Streams, Truncated};
///
/// let service = Truncated::new(Normal::new(10.0, 8.0)?, 0.0..)?;
/// assert!(service.sample(&mut Streams::new(1, 0).named("service")) >= 0.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct Truncated<D> {
    #[cfg_attr(feature = "serde", serde(with = "crate::modelling::type_name"))]
    distribution_type: PhantomData<D>,
    distribution: D,
    range: (Bound<f64>, Bound<f64>),
}

impl<D: Distribution<f64>> Truncated<D> {
    /// Keeps the values of `distribution` that lie in `range`.
    ///
    /// # Errors
    ///
    /// If fewer than about one in a thousand do, so that a draw would take too long.
    pub fn new(distribution: D, range: impl RangeBounds<f64>) -> Result<Self, DistributionError> {
        let range = (range.start_bound().cloned(), range.end_bound().cloned());
        let trial =
            (&distribution).sample_iter(Streams::new(0, 0).named("trial")).take(TRIAL_DRAWS);
        if trial.filter(|value| range.contains(value)).nth(LEAST_KEPT - 1).is_none() {
            let reason = "fewer than one value in a thousand lies in the range of this truncation";
            return Err(DistributionError(reason.to_string()));
        }
        Ok(Self { distribution_type: PhantomData, distribution, range })
    }
}

impl<D: Distribution<f64>> Distribution<f64> for Truncated<D> {
    fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> f64 {
        loop {
            let value = self.distribution.sample(rng);
            if self.range.contains(&value) {
                return value;
            }
        }
    }
}

/// Why a distribution could not be made.
#[derive(Clone, PartialEq, Eq)]
pub struct DistributionError(String);

impl fmt::Display for DistributionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The message, since this is what `main` and `unwrap` print.
impl fmt::Debug for DistributionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for DistributionError {}

/// Those of rand_distr show their parameters only through `Debug`.
macro_rules! explorable_by_debug {
    ($($distribution:ty),*) => {$(
        impl Explorable for $distribution {
            fn describe(&self, state: &mut StateVector) {
                format!("{self:?}").describe(state);
            }
        }
    )*};
}

explorable_by_debug!(
    rand_distr::Bernoulli,
    rand_distr::Exp<f64>,
    rand_distr::Gamma<f64>,
    rand_distr::LogNormal<f64>,
    rand_distr::Normal<f64>,
    rand_distr::Triangular<f64>,
    rand_distr::Uniform<f64>,
    rand_distr::Weibull<f64>,
    rand_distr::weighted::WeightedIndex<f64>
);
