//! Time on the way.

use std::fmt;
use std::marker::PhantomData;

use devs_macros::atomic;

use super::draw::DrawCheck;
use super::job::Timing;
use super::timetable::Timetable;
use crate::base::{Clock, Explorable, Result, Time};
use crate::modelling::random::Stream;
use crate::ports::Message;

/// Sends each job that comes on `job` on `out`, after a duration of its own. It holds any number, and
/// one may overtake another.
///
/// ```
/// use devs_core::blocks::Delay;
/// use devs_core::random::{Fixed, Streams};
/// use devs_core::testing::Trial;
///
/// let belt: Delay<char, _> = Delay::new(Fixed(2.0), Streams::new(1, 0).named("belt"));
/// let response = Trial::parallel(belt).input(0.0, |x| x.job.extend(['a', 'b'])).run()?;
/// assert_eq!(response.on(|y| &y.out), [(2.0, 'a'), (2.0, 'b')]);
/// # Ok::<(), devs_core::Error>(())
/// ```
#[derive(Clone, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct Delay<J, D, T: Time = f64> {
    #[cfg_attr(feature = "serde", serde(default, with = "crate::modelling::type_name"))]
    timing_type: PhantomData<D>,
    timing: D,
    stream: Stream,
    jobs: Timetable<J, T>,
    state: Delaying<T>,
    #[cfg_attr(feature = "serde", serde(skip))]
    draws: DrawCheck,
}

#[atomic(impl<J: Message, D: Timing<J>, T: Time> Delay<J, D, T>, crate = crate, __check = check)]
#[time(T)]
#[inputs(job: J)]
#[outputs(out: J)]
#[quantities(holding = self.jobs.len())]
#[independent_of(now, elapsed)]
#[external(job(job) => {
    let drawn = self.timing.duration(&job, &mut self.stream);
    self.jobs.enter(self.draws.after(clock.now(), drawn), job);
    self.next(clock)
})]
#[derive(Clone, Debug, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
enum Delaying<T> {
    #[initial]
    Empty,

    #[ta(left)]
    #[output(out(job.clone()) for job in self.jobs.due(clock.now()))]
    #[internal({ self.jobs.drop_due(clock.now()); self.next(clock) })]
    Holding {
        #[explore(skip)]
        left: T,
    },
}

impl<J, D: Timing<J>, T: Time> Delay<J, D, T> {
    /// An empty delay.
    pub fn new(timing: D, stream: Stream) -> Self {
        Self {
            timing_type: PhantomData,
            timing,
            stream,
            jobs: Timetable::new(),
            state: Delaying::Empty,
            draws: DrawCheck::default(),
        }
    }

    /// How many jobs it holds.
    pub fn holding(&self) -> usize {
        self.jobs.len()
    }

    fn check(&self) -> Result<()> {
        self.draws.result("delay")
    }

    fn next(&self, clock: Clock<T>) -> Delaying<T> {
        self.jobs
            .next()
            .map_or(Delaying::Empty, |next| Delaying::Holding { left: clock.until(next) })
    }
}

impl<J, D, T: Time> fmt::Debug for Delay<J, D, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Delay").field("holding", &self.jobs.len()).finish()
    }
}
