//! Servers behind one waiting line.

use std::fmt;
use std::marker::PhantomData;

use devs_macros::atomic;

use super::draw::DrawCheck;
use super::job::Timing;
use super::line::{Fifo, Line, Order, waiting_line_methods};
use super::timetable::Timetable;
use crate::base::{Clock, Explorable, Result, Time};
use crate::modelling::random::Stream;
use crate::modelling::stats::TimeWeighted;
use crate::ports::Message;

/// Serves the jobs that come on `job` on some equal servers, and sends them on `out`.
///
/// A job that finds every server busy waits in a line. A server that finishes takes the next job from
/// it at once. If a job arrives in that very instant, the server is free for it under Parallel DEVS,
/// while under Classic DEVS that is up to `select`.
///
/// ```
/// use devs_core::blocks::Station;
/// use devs_core::random::{Fixed, Streams};
/// use devs_core::testing::Trial;
///
/// let till: Station<char, _> = Station::new(1, Fixed(2.0), Streams::new(1, 0).named("till"));
/// let response = Trial::parallel(till).input(0.0, |x| x.job.extend(['a', 'b'])).run()?;
/// assert_eq!(response.on(|y| &y.out), [(2.0, 'a'), (4.0, 'b')]);
/// # Ok::<(), devs_core::Error>(())
/// ```
#[derive(Clone, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
#[explore(where O: Order<J>)]
pub struct Station<J, D, O = Fifo, T: Time = f64> {
    servers: usize,
    #[cfg_attr(feature = "serde", serde(default, with = "crate::modelling::type_name"))]
    service_type: PhantomData<D>,
    service: D,
    stream: Stream,
    line: Line<J, O, T>,
    in_service: Timetable<J, T>,
    busy: TimeWeighted,
    state: Serving<T>,
    #[cfg_attr(feature = "serde", serde(skip))]
    draws: DrawCheck,
}

#[atomic(impl<J: Message, D: Timing<J>, O: Order<J>, T: Time> Station<J, D, O, T>, crate = crate, __check = check)]
#[time(T)]
#[inputs(job: J)]
#[outputs(out: J, overflow: J)]
#[quantities(waiting = self.line.len(), busy = self.in_service.len())]
#[statistics(line, busy)]
#[independent_of(now, elapsed)]
#[external(job[jobs] => {
    let free = self.servers - self.in_service.len();
    for job in jobs {
        self.line.enter(job, free, clock.now());
    }
    self.serve(clock)
})]
#[derive(Clone, Debug, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
enum Serving<T> {
    #[initial]
    Idle,

    #[ta(left)]
    #[output(out(job.clone()) for job in self.in_service.due(clock.now()))]
    #[internal({ self.in_service.drop_due(clock.now()); self.serve(clock) })]
    Busy {
        #[explore(skip)]
        left: T,
    },

    #[ta(0)]
    #[output(overflow(job.clone()) for job in &self.line.refused)]
    #[internal({ self.line.refused.clear(); self.serve(clock) })]
    Refusing,
}

impl<J, D: Timing<J>, T: Time> Station<J, D, Fifo, T> {
    /// An idle station whose line is first in, first out, and has no limit.
    pub fn new(servers: usize, service: D, stream: Stream) -> Self {
        Self::with_order(servers, service, stream, Fifo)
    }
}

impl<J, D: Timing<J>, O: Order<J>, T: Time> Station<J, D, O, T> {
    /// An idle station whose line has this order, and no limit. No job in service is interrupted.
    pub fn with_order(servers: usize, service: D, stream: Stream, order: O) -> Self {
        Self {
            servers,
            service_type: PhantomData,
            service,
            stream,
            line: Line::new(order),
            in_service: Timetable::new(),
            busy: TimeWeighted::default(),
            state: Serving::Idle,
            draws: DrawCheck::default(),
        }
    }

    waiting_line_methods!();

    /// The number of busy servers over time.
    pub fn busy(&self) -> &TimeWeighted {
        &self.busy
    }

    /// The share of the servers' time up to `now` in which they were busy.
    pub fn utilization(&self, now: T) -> f64 {
        self.busy.mean(now) / self.servers as f64
    }

    fn check(&self) -> Result<()> {
        self.draws.result("service time")
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn serve(&mut self, clock: Clock<T>) -> Serving<T> {
        while self.in_service.len() < self.servers
            && let Some(job) = self.line.leave(clock.now())
        {
            let drawn = self.service.duration(&job, &mut self.stream);
            self.in_service.enter(self.draws.after(clock.now(), drawn), job);
        }
        self.busy.set(clock.now(), self.in_service.len() as f64);
        match self.in_service.next() {
            _ if !self.line.refused.is_empty() => Serving::Refusing,
            Some(next) => Serving::Busy { left: clock.until(next) },
            None => Serving::Idle,
        }
    }
}

impl<J, D, O: Order<J>, T: Time> fmt::Debug for Station<J, D, O, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Station")
            .field("busy", &self.in_service.len())
            .field("waiting", &self.line.len())
            .finish()
    }
}
