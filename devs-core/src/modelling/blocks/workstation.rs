//! Servers that keep shifts, break down and block, for jobs that may give up.

use std::fmt;
use std::marker::PhantomData;

use devs_macros::processes;

use super::job::Timing;
use super::line::{Fifo, Order};
use super::records::{Outcome, Record};
use crate::base::{Explorable, Time};
use crate::modelling::process::{Level, Line, Resource};
use crate::modelling::random::rand::SeedableRng;
use crate::modelling::random::{Fixed, Stream};
use crate::modelling::statistic_reads::note_read;
use crate::modelling::stats::Share;
use crate::ports::Message;

/// Serves jobs on the units of a [`Resource`]. It is written as processes, so the model is
/// [`Processes<Workstation<..>>`](crate::process::Processes).
///
/// | Input | Does |
/// |---|---|
/// | `job` | Brings a job. Its service time and its patience are drawn at once. |
/// | `servers` | Sets the number of servers, until a roster's next shift. |
/// | `fail`, `repair` | Put one server out of order, and back. Its job waits, and then goes on where it was. |
/// | `ready` | Lets that many more jobs leave, if it is [`blocking`](Self::blocking). |
///
/// | Output | Has |
/// |---|---|
/// | `out`, `gave_up`, `overflow` | The jobs that were served, that ran out of patience, and that found the line full. |
/// | `record` | The [`Record`] of each of them. |
/// | `freed` | 1 for each of them, for the `ready` of a block before it. |
///
/// ```
/// use devs_core::blocks::Workstation;
/// use devs_core::process::{Processes, Resource};
/// use devs_core::random::{Fixed, Streams};
/// use devs_core::testing::Trial;
///
/// let streams = Streams::new(1, 0);
/// let desk: Workstation<char, _> = Workstation::new(Resource::new(1), Fixed(5.0), streams.named("talk"));
/// let desk = Processes::new(desk.patience(Fixed(3.0), streams.named("patience")));
/// let response = Trial::parallel(desk).input(0.0, |x| x.job.extend(['a', 'b'])).run()?;
/// assert_eq!(response.on(|y| &y.out), [(5.0, 'a')]);
/// assert_eq!(response.on(|y| &y.gave_up), [(3.0, 'b')]);
/// # Ok::<(), devs_core::Error>(())
/// ```
#[derive(Clone, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
#[explore(where T: Time)]
pub struct Workstation<J, D, P = Fixed, O = Fifo, T = f64> {
    servers: Resource<T>,
    service: Drawn<D>,
    patience: Drawn<P>,
    #[cfg_attr(feature = "serde", serde(with = "crate::modelling::type_name"))]
    order_type: PhantomData<O>,
    order: O,
    capacity: Option<usize>,
    is_blocking: bool,
    /// How many more jobs may leave.
    room_ahead: Level,
    arrived: u64,
    #[explore(statistic)]
    overflowed: u64,
    /// The wait of each job that has left the line, which is infinite unless it was served.
    on_time: Share,
    #[cfg_attr(feature = "serde", serde(skip))]
    job: PhantomData<fn(J)>,
}

#[derive(Clone, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
struct Drawn<D> {
    #[cfg_attr(feature = "serde", serde(with = "crate::modelling::type_name"))]
    timing_type: PhantomData<D>,
    timing: D,
    stream: Stream,
}

impl<D> Drawn<D> {
    fn new(timing: D, stream: Stream) -> Self {
        Self { timing_type: PhantomData, timing, stream }
    }

    fn of<J, T: Time>(&mut self, job: &J) -> T
    where
        D: Timing<J>,
    {
        T::from_f64(self.timing.duration(job, &mut self.stream))
    }
}

// A checkpoint is refused if a wait here has been edited, so these must stay as they are written.
#[processes(crate = crate)]
#[time(T)]
#[inputs(job: J, servers: usize, fail: (), repair: (), ready: usize)]
#[outputs(out: J, gave_up: J, overflow: J, record: Record<J, T>, freed: usize)]
#[statistics(overflowed, on_time)]
impl<J: Message, D: Timing<J>, P: Timing<J>, O: Order<J>, T: Time> Workstation<J, D, P, O, T> {
    #[on(job)]
    async fn job(&mut self, job: J) {
        let arrival: T = now();
        let service_time: T = self.service.of(&job);
        let patience: T = self.patience.of(&job);
        let rank = self.order.rank(&job, self.arrived);
        self.arrived += 1;
        let mut began: Option<T> = None;
        let outcome = if self.is_full() {
            self.overflowed += 1;
            self.on_time.record(f64::INFINITY);
            send(overflow(job.clone()));
            Outcome::Overflowed
        } else if seize(self.servers).priority(rank).within(patience).await.is_err() {
            self.on_time.record(f64::INFINITY);
            send(gave_up(job.clone()));
            Outcome::GaveUp
        } else {
            began = Some(now());
            self.on_time.record(now().since(arrival).to_f64());
            hold(service_time).await;
            if self.is_blocking {
                get(self.room_ahead, 1.0).await;
            }
            send(out(job.clone()));
            Outcome::Served
        };
        send(record(Record::new(job, arrival, began, now(), outcome)));
        send(freed(1));
    }

    #[on(servers)]
    async fn staffing(&mut self, count: usize) {
        set_capacity(self.servers, count);
    }

    #[on(fail)]
    async fn failure(&mut self) {
        break_down(self.servers, 1);
    }

    #[on(repair)]
    async fn mending(&mut self) {
        repair(self.servers, 1);
    }

    #[on(ready)]
    async fn demand(&mut self, jobs: usize) {
        put(self.room_ahead, jobs as f64).await;
    }

    fn is_full(&self) -> bool {
        let waiting = self.servers.line().waiting();
        self.capacity
            .is_some_and(|capacity| waiting >= capacity.saturating_add(self.servers.free()))
    }
}

impl<J, D: Timing<J>, T: Time> Workstation<J, D, Fixed, Fifo, T> {
    /// Servers, as in `Resource::new(3)` or `Resource::roster(shifts)`, with a line that is first in, first out.
    /// It has no limit, and nobody gives up.
    pub fn new(servers: Resource<T>, service: D, stream: Stream) -> Self {
        Self {
            servers,
            service: Drawn::new(service, stream),
            patience: Drawn::new(Fixed(f64::INFINITY), Stream::seed_from_u64(0)),
            order_type: PhantomData,
            order: Fifo,
            capacity: None,
            is_blocking: false,
            room_ahead: Level::new(f64::INFINITY),
            arrived: 0,
            overflowed: 0,
            on_time: Share::at_or_below(0.0),
            job: PhantomData,
        }
    }
}

impl<J, D, P, O, T: Time> Workstation<J, D, P, O, T> {
    /// Has a job give up when it has waited this long for its service to begin.
    pub fn patience<New: Timing<J>>(
        self,
        patience: New,
        stream: Stream,
    ) -> Workstation<J, D, New, O, T> {
        self.with(|_, order| (Drawn::new(patience, stream), order))
    }

    /// Gives the line this order. No job in service is interrupted for another.
    pub fn order<New: Order<J>>(self, order: New) -> Workstation<J, D, P, New, T> {
        self.with(|patience, _| (patience, order))
    }

    /// Lets no more than this many jobs wait. One that finds them there leaves on `overflow`.
    #[must_use]
    pub fn capacity(self, jobs: usize) -> Self {
        Self { capacity: Some(jobs), ..self }
    }

    /// Has a job keep its server after its service, until there is room ahead. At first there is room for this
    /// many, and `ready` makes more.
    #[must_use]
    pub fn blocking(self, room: usize) -> Self {
        Self {
            is_blocking: true,
            room_ahead: Level::new(f64::INFINITY).starting_with(room as f64),
            ..self
        }
    }

    /// The longest wait that counts towards the [service level](Self::service_level). The default is 0.
    #[must_use]
    pub fn service_target(self, wait: T) -> Self {
        Self { on_time: Share::at_or_below(wait.to_f64()), ..self }
    }

    /// The share of all jobs whose service began within the [target](Self::service_target). Those that gave up,
    /// found the line full or are still in it count as late.
    pub fn service_level(&self) -> f64 {
        let left = self.on_time.count() as f64;
        let on_time = if left > 0.0 { (self.on_time.share() * left).round() } else { 0.0 };
        on_time / (left + self.servers.line().waiting() as f64)
    }

    /// The servers, with their utilization, and their line with its waits and those who gave up. A blocked
    /// server counts as busy.
    pub fn servers(&self) -> &Resource<T> {
        &self.servers
    }

    /// The served jobs that wait for room ahead.
    pub fn blocked(&self) -> &Line {
        self.room_ahead.getters()
    }

    /// How many jobs found the line full.
    pub fn overflowed(&self) -> u64 {
        note_read();
        self.overflowed
    }

    fn with<NewP, NewO>(
        self,
        change: impl FnOnce(Drawn<P>, O) -> (Drawn<NewP>, NewO),
    ) -> Workstation<J, D, NewP, NewO, T> {
        let (patience, order) = change(self.patience, self.order);
        Workstation {
            servers: self.servers,
            service: self.service,
            patience,
            order_type: PhantomData,
            order,
            capacity: self.capacity,
            is_blocking: self.is_blocking,
            room_ahead: self.room_ahead,
            arrived: self.arrived,
            overflowed: self.overflowed,
            on_time: self.on_time,
            job: PhantomData,
        }
    }
}

impl<J, D, P, O, T: Time> fmt::Debug for Workstation<J, D, P, O, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workstation").field("servers", &self.servers).finish()
    }
}
