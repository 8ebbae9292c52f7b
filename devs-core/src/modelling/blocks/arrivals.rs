//! Random arrivals whose rate may change, and whose instants are rounded.

use std::fmt;
use std::marker::PhantomData;

use devs_macros::atomic;

use super::closures::{Generated, Make};
use super::draw::DrawCheck;
use super::job::Generate;
use crate::base::{Explorable, Result, Time};
use crate::modelling::random::rand::SeedableRng;
use crate::modelling::random::rand_distr::Distribution;
use crate::modelling::random::{Rates, Stream};
use crate::ports::Message;

/// When [`Arrivals`] come: any distribution of `f64` for their gaps, or [`Rates`]. Implement it for gaps that depend
/// on the time in another way.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot tell when jobs arrive",
    note = "use a distribution of `f64`, or `Rates`"
)]
pub trait Gaps {
    /// The time from an arrival at `now` to the next.
    fn gap(&self, now: f64, stream: &mut Stream) -> f64;
}

#[diagnostic::do_not_recommend]
impl<D: Distribution<f64>> Gaps for D {
    #[inline]
    fn gap(&self, _: f64, stream: &mut Stream) -> f64 {
        self.sample(stream)
    }
}

impl Gaps for Rates {
    fn gap(&self, now: f64, stream: &mut Stream) -> f64 {
        self.gap_after(now, stream)
    }
}

/// Sends a new job on `out` after each gap, the first one too.
///
/// It can do more than a [`Source`](super::Source): follow [`Rates`], which count from time 0 of the run, and make its
/// jobs with a closure. In [`Ticks`](crate::Ticks) it rounds the instants and not the gaps, so no job is lost or gained.
///
/// ```
/// use devs_core::blocks::{Arrivals, Job};
/// use devs_core::random::{Rates, Streams};
/// use devs_core::testing::Trial;
///
/// // Nobody comes for 8 hours, and then 30 an hour for 16.
/// let day = Rates::new([(8.0, 0.0), (16.0, 30.0)]);
/// let door = Arrivals::<Job, _>::new(day, Streams::new(1, 0).named("door")).limit(1);
/// assert!(Trial::parallel(door).run()?.on(|y| &y.out)[0].0 > 8.0);
/// # Ok::<(), devs_core::Error>(())
/// ```
#[derive(Clone, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct Arrivals<J, D, M = Generated, T = f64> {
    #[cfg_attr(feature = "serde", serde(with = "crate::modelling::type_name"))]
    gaps_type: PhantomData<D>,
    gaps: D,
    #[cfg_attr(feature = "serde", serde(with = "crate::modelling::type_name"))]
    maker_type: PhantomData<M>,
    maker: M,
    gap_stream: Stream,
    job_stream: Stream,
    /// By how much the latest arrival was due after the time that it was rounded to.
    rounded_off: f64,
    sent: u64,
    limit: Option<u64>,
    state: Arriving<J, T>,
    #[cfg_attr(feature = "serde", serde(skip))]
    draws: DrawCheck,
}

#[atomic(impl<J: Message, D: Gaps, M: Make<J>, T: Time> Arrivals<J, D, M, T>, crate = crate, __check = check)]
#[time(T)]
#[outputs(out: J)]
#[derive(Clone, Debug, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
enum Arriving<J, T> {
    // A gap may depend on the time, which is known only in a transition.
    #[initial]
    #[ta(0)]
    #[internal(self.next(clock.now()))]
    Starting,

    #[ta(gap)]
    #[output(out(job.clone()))]
    #[internal({ self.sent += 1; self.next(clock.now()) })]
    Awaiting {
        gap: T,
        job: J,
    },

    Exhausted,
}

impl<J: Generate, D: Gaps, T: Time> Arrivals<J, D, Generated, T> {
    /// Arrivals without end, of jobs that their type makes.
    pub fn new(gaps: D, stream: Stream) -> Self {
        Self::with_maker(gaps, stream, Generated)
    }
}

impl<J, D: Gaps, M: Make<J>, T: Time> Arrivals<J, D, M, T> {
    /// Arrivals without end, of jobs that `maker` makes. What it draws does not change their times.
    pub fn with_maker(gaps: D, mut stream: Stream, maker: M) -> Self {
        Self {
            gaps_type: PhantomData,
            gaps,
            maker_type: PhantomData,
            maker,
            job_stream: Stream::from_rng(&mut stream),
            gap_stream: stream,
            rounded_off: 0.0,
            sent: 0,
            limit: None,
            state: Arriving::Starting,
            draws: DrawCheck::default(),
        }
    }

    /// Ends after this many jobs.
    #[must_use]
    pub fn limit(self, jobs: u64) -> Self {
        Self { limit: Some(jobs), ..self }
    }

    /// How many jobs it has sent, those of a warm-up too.
    pub fn sent(&self) -> u64 {
        self.sent
    }

    fn check(&self) -> Result<()> {
        self.draws.result("time between arrivals")
    }

    fn next(&mut self, now: T) -> Arriving<J, T> {
        if self.limit.is_some_and(|limit| self.sent >= limit) {
            return Arriving::Exhausted;
        }
        let drawn = self.gaps.gap(now.to_f64() + self.rounded_off, &mut self.gap_stream);
        if !self.draws.is_valid(drawn) || drawn == f64::INFINITY {
            return Arriving::Exhausted;
        }
        let exact = drawn + self.rounded_off;
        let gap = T::from_f64(exact.max(0.0));
        self.rounded_off = exact - gap.to_f64();
        // Without a deadline the run ends, and the job is never sent.
        let created = now.deadline_after(gap).unwrap_or(T::INFINITY).to_f64();
        Arriving::Awaiting { gap, job: self.maker.make(self.sent, created, &mut self.job_stream) }
    }
}

impl<J, D, M, T> fmt::Debug for Arrivals<J, D, M, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Arrivals").field("sent", &self.sent).finish()
    }
}
