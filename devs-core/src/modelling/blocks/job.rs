//! What the blocks ask of a job.

use std::fmt;
use std::vec::Vec;

use crate::base::{Explorable, StateVector};
use crate::modelling::random::Stream;
use crate::modelling::random::rand_distr::Distribution;

/// A job that is nothing but its number and its age.
#[derive(Clone, Copy, Debug, PartialEq, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[explore(crate = crate)]
pub struct Job {
    /// Its number at its source, from 0.
    pub id: u64,
    /// When it was made.
    pub created: f64,
}

impl Job {
    /// A job for a [`Replay`](super::Replay) or a test.
    pub const fn new(id: u64, created: f64) -> Self {
        Self { id, created }
    }
}

/// A job type that a [`Source`](super::Source) can make.
#[diagnostic::on_unimplemented(
    message = "a `Source` does not know how to make a `{Self}`",
    note = "implement `devs_core::blocks::Generate` for it"
)]
pub trait Generate {
    /// The job with this number, which leaves its source at `created`. What is drawn from `stream`
    /// does not change the times of arrival.
    fn generate(id: u64, created: f64, stream: &mut Stream) -> Self;
}

impl Generate for Job {
    fn generate(id: u64, created: f64, _: &mut Stream) -> Self {
        Self { id, created }
    }
}

/// A job type whose time in the system a [`Sink`](super::Sink) can measure.
#[diagnostic::on_unimplemented(
    message = "a `Sink` cannot tell how old a `{Self}` is",
    note = "implement `devs_core::blocks::Timestamped` for it"
)]
pub trait Timestamped {
    /// When the job entered the system.
    fn created(&self) -> f64;
}

impl Timestamped for Job {
    fn created(&self) -> f64 {
        self.created
    }
}

/// A batch is as old as its oldest job.
impl<J: Timestamped> Timestamped for Vec<J> {
    fn created(&self) -> f64 {
        self.iter().map(J::created).fold(f64::NAN, f64::min)
    }
}

/// How long a job takes: any distribution of `f64`, [`ByJob`], or [`TimingWith`](super::TimingWith).
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot tell how long a `{J}` takes",
    note = "use a distribution of `f64`, or `ByJob<{J}>`, whose argument is the job's type and not the function's"
)]
pub trait Timing<J> {
    /// The duration for `job`.
    fn duration(&self, job: &J, stream: &mut Stream) -> f64;
}

#[diagnostic::do_not_recommend]
impl<J, D: Distribution<f64>> Timing<J> for D {
    #[inline]
    fn duration(&self, _: &J, stream: &mut Stream) -> f64 {
        self.sample(stream)
    }
}

/// A duration that depends on the job: `ByJob(|parcel, _| parcel.weight / 2.0)`. Its type names the
/// job, as in `ByJob<Parcel>`.
///
/// A checkpoint cannot hold a function. For one, implement [`Timing`] on a type of your own.
pub struct ByJob<J>(pub fn(&J, &mut Stream) -> f64);

impl<J> Timing<J> for ByJob<J> {
    #[inline]
    fn duration(&self, job: &J, stream: &mut Stream) -> f64 {
        self.0(job, stream)
    }
}

impl<J> Clone for ByJob<J> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<J> Copy for ByJob<J> {}

impl<J> fmt::Debug for ByJob<J> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ByJob").finish_non_exhaustive()
    }
}

impl<J> Explorable for ByJob<J> {
    fn describe(&self, state: &mut StateVector) {
        state.hashed(&self.0);
    }
}
