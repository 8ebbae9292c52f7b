//! A run that is split among workers.

use core::fmt;
use std::boxed::Box;
use std::format;
use std::path::Path;
use std::sync::Arc;
use std::vec::Vec;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::assembly::{Stamp, Stamps, assemble, holdings};
use super::failure::{Failure, attempt};
use super::layout::{Layout, Names};
use super::listeners::Listeners;
use super::replay::Replay;
use super::splitting::{PURPOSE, split};
use super::summary::{Counts, Summary};
use super::transport::Transport;
use super::windows::{Caller, Goal, PauseCheck, reach};
use super::worker::Worker;
use super::workers::{Workers, unordered_digest};
use crate::base::{Arithmetic, Cause, Error, Parallel, Time};
use crate::event::{Snapshot, Tracer};
use crate::kernel::components::distributed::Distributed;
use crate::kernel::components::part::Part;
use crate::kernel::traits::Engine;
use crate::ports::Ports;
use crate::run::Simulator;
use crate::run::checkpoint::CheckpointError;
use crate::run::partition::Partitionable;

/// Runs the model `M` under Parallel DEVS on several workers, with the result of a [`Simulator`].
///
/// Under MPI every process makes the same calls in the same order, and each gets the same errors. After an error
/// in the model, or a panic, every further call is refused.
///
/// ```
/// # use devs_core::prelude::*;
/// use devs_core::partition::{Distributed, Partitioned, Workers};
/// use serde::{Deserialize, Serialize};
///
/// #[atomic] #[derive(Clone, Debug, Serialize, Deserialize)]
/// enum Counter { #[ta(1)] #[internal(At(*_0 + 1))] At(usize) }
///
/// coupled! {
///     #[derive(Clone, Debug, Serialize, Deserialize)]
///     struct Row { counters: Distributed<Counter> }
///     partition { counters }
/// }
///
/// let mut run = Partitioned::new(Row { counters: Distributed::new(3, Counter::At) }, Workers::threads(2))?;
/// run.run_until(10.0)?;
/// assert_eq!(run.gather(|row| &row.counters, |Counter::At(count)| *count)?, Some(vec![10, 11, 12]));
/// # Ok::<(), devs_core::Error>(())
/// ```
pub struct Partitioned<'a, M: Partitionable> {
    workers: Workers<'a>,
    /// Those of this process.
    here: Vec<Worker<M>>,
    layout: Arc<Layout<M::Time>>,
    listeners: Listeners<'a, M>,
    summary: Summary,
    stopped: Option<Error>,
}

impl<'a, M: Partitionable> Partitioned<'a, M> {
    /// Starts `model` at time 0. Each worker makes its own members.
    ///
    /// # Errors
    ///
    /// If the model cannot start, an assignment does not fit it, or processes differ in their models.
    pub fn new(model: M, workers: Workers<'a>) -> Result<Self, Error> {
        Self::start(model, M::Engine::root_name(), (Time::ZERO, None), workers)
    }

    /// Goes on with the run of `sim`, such as one from a checkpoint. Under MPI each process brings the whole run, and
    /// keeps its share. The root's name and the zero-delay limit carry over.
    ///
    /// # Errors
    ///
    /// If `sim` has stopped, and as [`new`](Self::new).
    pub fn split(sim: Simulator<M, Parallel>, workers: Workers<'a>) -> Result<Self, Error> {
        let (now, root) = (sim.now(), sim.root_name());
        let names = Names::of(M::info(), root);
        let mut stamps = Stamps::new(&names);
        sim.visit_states(&mut stamps)?;
        let limit = sim.chosen_zero_delay_limit();
        let run = Self::start(sim.into_model(), root, (now, Some(stamps.all)), workers)?;
        Ok(match limit {
            Some(steps) => run.zero_delay_limit(steps),
            None => run,
        })
    }

    fn start(
        mut model: M,
        root: &'static str,
        from: (M::Time, Option<Vec<Stamp>>),
        workers: Workers<'a>,
    ) -> Result<Self, Error> {
        let now = from.0;
        let located = |error: Error| error.or_at_root(root).at(now);
        let (count, _) = workers.count().map_err(located)?;
        let layout = Arc::new(attempt(|| Layout::of(&mut model, root, count)).map_err(located)?);
        let here = split(model, from, &layout, workers).map_err(located)?;
        let summary = Summary { workers: count, counts: Counts::default() };
        Ok(Self { workers, here, layout, listeners: Listeners::new(), summary, stopped: None })
    }

    /// Allows this many steps in a row that do not move the clock, as
    /// [`Simulator::zero_delay_limit`] does.
    #[must_use]
    pub fn zero_delay_limit(mut self, steps: u64) -> Self {
        self.here.iter_mut().for_each(|worker| worker.zero_delay.set_limit(steps));
        self
    }

    /// Calls `observer` with the time and the outputs of each step in which the model sends anything, in the order
    /// of those steps. Under MPI only that of the first process is called.
    #[must_use]
    pub fn observe(mut self, observer: impl FnMut(M::Time, &M::Outputs) + 'a) -> Self {
        self.here.iter_mut().for_each(|worker| _ = worker.records.get_or_insert_default());
        self.listeners.observer = Some(Box::new(observer));
        self
    }

    /// Tells `tracer` the current state of every model, and from then on every event, as a [`Simulator`] would. To
    /// keep the tracer, lend it. Under MPI only that of the first process is told anything, so give the others `None`.
    ///
    /// # Errors
    ///
    /// If the tracer fails at once.
    pub fn trace(mut self, tracer: impl Tracer + 'a) -> Result<Self, Error> {
        let tracer: Box<dyn Tracer + 'a> = Box::new(tracer);
        self.listeners.replay = self.together("trace", tracer, |worker, transport, tracer| {
            let (now, layout) = (worker.now, worker.layout.clone());
            // No worker has the whole root, so its quantities cannot be computed.
            let root = Snapshot::of_shape(worker.model.__shape());
            let begin = |all: Vec<(_, Vec<i64>)>| {
                let (steps, lasts): (Vec<_>, Vec<_>) = all.into_iter().unzip();
                let last = |link: usize| {
                    Arithmetic::from_key(lasts.iter().map(|own| own[link]).max().unwrap_or(0))
                };
                let links =
                    layout.links.iter().enumerate().map(|(link, &position)| (position, last(link)));
                tracer
                    .map(|tracer| Replay::begin(tracer, now, steps, links, &root, &layout.names))
                    .transpose()
            };
            Ok(transport.gather(now, &layout.names, || worker.introduce(), begin)?.flatten())
        })?;
        Ok(self)
    }

    /// The simulated time.
    pub fn now(&self) -> M::Time {
        self.here[0].now
    }

    /// The time of the next event on any worker, which is infinite if the model is passive.
    pub fn next_time(&self) -> M::Time {
        self.here[0].next_of_all
    }

    /// Whether this process has the first worker, and so should be the one to print. With threads it has.
    pub fn is_first(&self) -> bool {
        self.here[0].index == 0
    }

    /// How well the run has been shared out so far.
    pub fn summary(&self) -> Summary {
        self.summary
    }
}

/// Each of these returns an [`Error`] if the model, the tracer or a worker fails, or already has.
impl<M: Partitionable> Partitioned<'_, M> {
    /// Runs until the model is passive. The clock then reads the time of the last event.
    pub fn run(&mut self) -> Result<(), Error> {
        self.run_until(Time::INFINITY)
    }

    /// Runs everything up to and including `limit`. The clock then reads `limit`, unless that is infinite or has
    /// already passed.
    pub fn run_until(&mut self, limit: M::Time) -> Result<(), Error> {
        self.run_or_pause(limit, limit, &mut |_| None).map(drop)
    }

    /// Runs everything before `limit`, and leaves what is due at `limit` pending.
    pub fn run_before(&mut self, limit: M::Time) -> Result<(), Error> {
        self.run_or_pause(limit.just_before(), limit, &mut |_| None).map(drop)
    }

    /// Gives the model the inputs that `send` sends, in one step at the current time. Under MPI each process sends
    /// the same.
    pub fn inject(&mut self, send: impl FnOnce(&mut M::Inputs)) -> Result<(), Error> {
        let mut x = M::Inputs::default();
        send(&mut x);
        if x.is_empty() {
            return self.refuse_if_stopped();
        }
        self.here.iter_mut().for_each(|worker| worker.root.inbox().clone_from(&x));
        let purpose = format!("inject {}", unordered_digest(format!("{x:?}").as_bytes()));
        self.listeners.injected = x;
        let reached = self.reach(&purpose, Goal::Injection, &mut |_| None);
        self.listeners.injected.clear();
        reached.map(drop)
    }

    /// Discards what the [statistics](crate::Statistic) throughout the model have gathered so far.
    pub fn discard_warm_up(&mut self) -> Result<(), Error> {
        self.together(
            "discard the warm-up",
            (),
            |Worker { root, model, now, layout, .. }, transport, _| {
                transport
                    .gather(*now, &layout.names, || root.discard_warm_up(model, *now), |_| Ok(()))
                    .map(drop)
            },
        )
    }

    /// What `read` gives for each member of one collection, by index. Under MPI all processes but the first get `None`.
    ///
    /// The values do not depend on the workers, and so neither does a sum of them.
    pub fn gather<X, R: Serialize + DeserializeOwned>(
        &mut self,
        collection: impl Fn(&M) -> &Distributed<X> + Sync,
        read: impl Fn(&X) -> R + Sync,
    ) -> Result<Option<Vec<R>>, Error> {
        self.together("gather", (), |worker, transport, _| {
            let own = || {
                let members = collection(&worker.model);
                Ok(Vec::from_iter(members.share().indices().zip(members.iter().map(&read))))
            };
            transport.gather(worker.now, &worker.layout.names, own, |shares| {
                let mut all = Vec::from_iter(shares.into_iter().flatten());
                all.sort_unstable_by_key(|(index, _)| *index);
                // Every worker has all of a collection that is no component.
                all.dedup_by_key(|(index, _)| *index);
                Ok(all.into_iter().map(|(_, value)| value).collect())
            })
        })
    }

    /// A copy of the whole run in one simulator, to read, to save, or to go on with. Under MPI all processes but the
    /// first get `None`, and the first needs the memory for the whole model.
    pub fn assemble(&mut self) -> Result<Option<Simulator<M>>, Error> {
        self.together("assemble", (), |worker, transport, _| {
            let (now, layout) = (worker.now, worker.layout.clone());
            let own = attempt(|| holdings(worker));
            transport.gather(
                now,
                &layout.names,
                || own,
                |all| assemble(worker.model.clone(), now, all, &layout),
            )
        })
    }

    /// Takes every step through `last`, and then moves the clock to `limit`. After a pause it returns the reason.
    pub(crate) fn run_or_pause(
        &mut self,
        last: M::Time,
        limit: M::Time,
        pause: PauseCheck<'_, M::Time>,
    ) -> Result<Option<u8>, Error> {
        if limit.to_f64().is_nan() {
            return Err(self.located(Error::new(Cause::InvalidLimit)));
        }
        self.reach(&format!("run through {last}"), Goal::Time { last, limit }, pause)
    }

    fn reach(
        &mut self,
        purpose: &str,
        goal: Goal<M::Time>,
        pause: PauseCheck<'_, M::Time>,
    ) -> Result<Option<u8>, Error> {
        self.refuse_if_stopped()?;
        let digests = self.digests(purpose);
        let caller = Caller { listeners: &mut self.listeners, pause };
        let reached =
            self.workers.each(&digests, &mut self.here, caller, |worker, transport, caller| {
                reach(goal, worker, transport, caller)
            });
        if let Ok(Err(failure)) = &reached {
            self.here[0].now = Arithmetic::from_key(failure.step.0);
        }
        let (counts, pause) =
            self.error_of(reached).inspect_err(|error| self.stopped = Some(error.clone()))?;
        self.summary.counts = self.summary.counts.then(counts);
        Ok(pause)
    }

    /// Has all workers do `work`, which takes no step.
    fn together<C, R>(
        &mut self,
        purpose: &str,
        of_the_caller: C,
        work: impl Fn(&mut Worker<M>, &mut dyn Transport, Option<C>) -> Result<R, Failure> + Sync,
    ) -> Result<R, Error> {
        self.refuse_if_stopped()?;
        let outcome =
            self.workers.each(&self.digests(purpose), &mut self.here, of_the_caller, work);
        self.error_of(outcome)
    }

    fn digests(&self, purpose: &str) -> [(&'static str, u32); 1] {
        let is_heard = self.here[0].records.is_some();
        [(PURPOSE, crc32fast::hash(format!("{purpose} at {}, {is_heard}", self.now()).as_bytes()))]
    }

    fn refuse_if_stopped(&self) -> Result<(), Error> {
        self.stopped.as_ref().map_or(Ok(()), |error| Err(error.refusal()))
    }

    fn error_of<R>(&self, outcome: Result<Result<R, Failure>, Error>) -> Result<R, Error> {
        outcome
            .map_err(|error| self.located(error))?
            .map_err(|failure| failure.into_error::<M::Time>(&self.layout.names))
    }

    fn located(&self, error: Error) -> Error {
        error.or_at_root(self.layout.names.root).at(self.now())
    }
}

impl<M: Partitionable> Partitioned<'_, M> {
    /// Writes the [checkpoint](crate::checkpoint) that a [`Simulator`] would. Under MPI every process calls this, and the
    /// first writes the file.
    ///
    /// # Errors
    ///
    /// As [`Simulator::save`], or if the run cannot be [assembled](Self::assemble).
    pub fn save(&mut self, path: impl AsRef<Path>) -> Result<(), CheckpointError> {
        let sim =
            self.assemble().map_err(|error| CheckpointError::unsavable(path.as_ref(), error))?;
        sim.map_or(Ok(()), |sim| sim.save(path))
    }
}

impl<M: Partitionable> fmt::Debug for Partitioned<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Partitioned")
            .field("now", &self.now())
            .field("workers", &self.workers)
            .finish_non_exhaustive()
    }
}
