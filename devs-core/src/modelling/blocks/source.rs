//! Random arrivals.

use std::fmt;
use std::marker::PhantomData;

use devs_macros::atomic;

use super::draw::DrawCheck;
use super::job::Generate;
use crate::base::{Explorable, Result, Time};
use crate::modelling::random::Stream;
use crate::modelling::random::rand::SeedableRng;
use crate::modelling::random::rand_distr::Distribution;
use crate::ports::Message;

/// Sends a new job on `out` after each gap that it draws from `D`, the first one too.
///
/// In [`Ticks`](crate::Ticks) it rounds each gap, which biases the rate unless gaps are many ticks long: gaps of 2.5
/// become 3, and a sixth of the jobs never come. [`Arrivals`](super::Arrivals) has no such bias.
///
/// ```
/// use devs_core::blocks::{Job, Source};
/// use devs_core::random::{Fixed, Streams};
/// use devs_core::testing::Trial;
///
/// let door = Source::<Job, _>::new(Fixed(2.0), Streams::new(1, 0).named("door")).limit(3);
/// assert_eq!(Trial::parallel(door).run()?.on(|y| &y.out).len(), 3);
/// # Ok::<(), devs_core::Error>(())
/// ```
#[derive(Clone, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct Source<J, D, T = f64> {
    #[cfg_attr(feature = "serde", serde(default, with = "crate::modelling::type_name"))]
    gaps_type: PhantomData<D>,
    gaps: D,
    gap_stream: Stream,
    job_stream: Stream,
    sent: u64,
    limit: Option<u64>,
    state: Making<J, T>,
    #[cfg_attr(feature = "serde", serde(skip))]
    draws: DrawCheck,
}

#[atomic(impl<J: Message + Generate, D: Distribution<f64>, T: Time> Source<J, D, T>, crate = crate, __check = check)]
#[time(T)]
#[outputs(out: J)]
#[derive(Clone, Debug, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
enum Making<J, T> {
    // The first job is made at its deadline, since only then is the time known.
    #[initial]
    #[ta(gap)]
    #[output(out(J::generate(0, clock.now().to_f64(), &mut self.job_stream.clone())))]
    #[internal({
        J::generate(0, clock.now().to_f64(), &mut self.job_stream);
        self.after_sending(clock.now())
    })]
    Starting {
        gap: T,
    },

    #[ta(gap)]
    #[output(out(job.clone()))]
    #[internal(self.after_sending(clock.now()))]
    Awaiting {
        gap: T,
        job: J,
    },

    Exhausted,
}

impl<J: Generate, D: Distribution<f64>, T: Time> Source<J, D, T> {
    /// A source that never ends.
    pub fn new(gaps: D, mut stream: Stream) -> Self {
        let job_stream = Stream::from_rng(&mut stream);
        let (gap, draws) = DrawCheck::first(&gaps, &mut stream);
        let state = Making::Starting { gap };
        Self {
            gaps_type: PhantomData,
            gaps,
            gap_stream: stream,
            job_stream,
            sent: 0,
            limit: None,
            state,
            draws,
        }
    }

    /// Ends after this many jobs.
    #[must_use]
    pub fn limit(self, jobs: u64) -> Self {
        let state = if self.sent < jobs { self.state } else { Making::Exhausted };
        Self { limit: Some(jobs), state, ..self }
    }

    /// How many jobs it has sent, those of a warm-up too.
    pub fn sent(&self) -> u64 {
        self.sent
    }

    fn check(&self) -> Result<()> {
        match self.state {
            Making::Exhausted => Ok(()),
            _ => self.draws.result("time between arrivals"),
        }
    }

    fn after_sending(&mut self, now: T) -> Making<J, T> {
        self.sent += 1;
        if self.limit == Some(self.sent) {
            return Making::Exhausted;
        }
        let gap = self.draws.after(T::ZERO, self.gaps.sample(&mut self.gap_stream));
        // Without a deadline the run ends, and the job is never sent.
        let created = now.deadline_after(gap).unwrap_or(T::INFINITY).to_f64();
        Making::Awaiting { gap, job: J::generate(self.sent, created, &mut self.job_stream) }
    }
}

impl<J, D, T> fmt::Debug for Source<J, D, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("sent", &self.sent).finish()
    }
}
