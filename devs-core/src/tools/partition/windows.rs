//! Conservative synchronization in windows.
//!
//! The workers find the earliest event that any has, or that is on its way to one. No message that is sent from then
//! on arrives within the lookahead, so each runs that far by itself. Then they exchange their messages, and find
//! the next earliest event. That skips any idle time.

use std::collections::BTreeMap;
use std::vec::Vec;

use serde::{Deserialize, Serialize};

use super::failure::{Failure, attempt};
use super::listeners::Listeners;
use super::record::Step;
use super::summary::Counts;
use super::transport::{Figures, Parcel, Transport, pack_ours, unpack_ours};
use super::worker::Worker;
use crate::base::{Arithmetic, Result, Time};
use crate::kernel::components::part::Schedule;
use crate::run::partition::{Batch, Partitionable};

/// The key of no time, and the reason for no pause.
const NEVER: i64 = i64::MAX;

#[derive(Clone, Copy, Debug)]
pub(super) enum Goal<T> {
    /// Every step through `last`, and then the clock at `limit`.
    Time { last: T, limit: T },
    /// The one step for the inputs that the workers have been given.
    Injection,
}

/// Is given the time that the run has reached, and may give a reason to pause it. The least reason of all processes counts.
pub(crate) type PauseCheck<'a, T> = &'a mut dyn FnMut(T) -> Option<u8>;

/// What only the worker on the caller's thread has.
pub(super) struct Caller<'a, 'l, M: Partitionable> {
    pub listeners: &'a mut Listeners<'l, M>,
    pub pause: PauseCheck<'a, M::Time>,
}

/// What all workers have done in one call, and the reason for its pause, if it has ended in one.
pub(super) type Ending = (Counts, Option<u8>);

/// What one worker sends another after a window.
#[derive(Default, Serialize, Deserialize)]
struct Post {
    /// Each after the position of its link.
    batches: Vec<(usize, Batch)>,
    steps: Vec<Step>,
}

/// What a worker says after a window, or all of them together. Times are keys.
struct Status {
    /// The earliest event, failure and reason for a pause.
    next: i64,
    failed_at: i64,
    pause: i64,
    /// The latest clock, and the most transitions in this window.
    clock: i64,
    transitions: i64,
}

impl Status {
    fn figures(&self) -> Figures {
        [self.next, self.failed_at, self.pause, -self.clock, -self.transitions]
    }

    fn of([next, failed_at, pause, clock, transitions]: Figures) -> Self {
        Self { next, failed_at, pause, clock: -clock, transitions: -transitions }
    }
}

/// One worker's part in a call that moves the run on. All return the same.
pub(super) fn reach<M: Partitionable>(
    goal: Goal<M::Time>,
    worker: &mut Worker<M>,
    transport: &mut dyn Transport,
    caller: Option<Caller<'_, '_, M>>,
) -> core::result::Result<Ending, Failure> {
    worker.steps_now = 0;
    let transitions = worker.survey().transitions;
    let mut call = Call { worker, transport, caller, counts: Counts::default(), transitions };
    let (wanted, limit) = match goal {
        // The key of -0.0 is not that of 0.0.
        Goal::Time { last, limit } if last >= Time::ZERO => {
            (last.sooner(Arithmetic::LATEST).key().max(0), limit)
        }
        Goal::Time { limit, .. } => (-1, limit),
        Goal::Injection => {
            call.worker.inject();
            (-1, call.worker.now)
        }
    };
    let mut last = wanted;
    let mut pause = NEVER;
    let status = loop {
        let status = call.exchange();
        pause = pause.min(status.pause);
        // The others catch up with a failure, in case they have an earlier one, and with the leader before a pause.
        last = last.min(status.failed_at).min(if pause == NEVER { NEVER } else { status.clock });
        if status.next > last {
            break status;
        }
        call.run_window(status.next, last);
    };
    let pause = u8::try_from(pause).ok().filter(|_| status.next <= wanted);
    let reached = Arithmetic::from_key(status.clock);
    call.worker.now =
        if pause.is_none() && reached < limit && limit < Time::INFINITY { limit } else { reached };
    call.worker.next_of_all = Arithmetic::from_key(status.next.min(M::Time::INFINITY.key()));
    call.conclude().map(|counts| (counts, pause))
}

struct Call<'a, 'c, 'l, M: Partitionable> {
    worker: &'a mut Worker<M>,
    transport: &'a mut dyn Transport,
    caller: Option<Caller<'c, 'l, M>>,
    counts: Counts,
    /// The worker's transitions before this window.
    transitions: u64,
}

impl<M: Partitionable> Call<'_, '_, '_, M> {
    fn run_window(&mut self, next: i64, last: i64) {
        self.counts.windows += 1;
        // A worker that is ahead after a broken-off window would pile up records that cannot be told yet.
        if !(self.worker.is_traced && self.worker.now.key() > next) {
            self.worker.run(Arithmetic::from_key(self.worker.layout.window_end(next).min(last)));
        }
    }

    /// Ends a window, and returns the status of all.
    fn exchange(&mut self) -> Status {
        let mut posts = BTreeMap::new();
        let in_transit = attempt(|| self.fill(&mut posts)).unwrap_or_else(|error| {
            self.worker.fail(error);
            NEVER
        });
        let parcels =
            posts.into_iter().map(|(receiver, post)| (receiver, pack_ours(&post))).collect();
        let own = self.status(in_transit);
        let (received, figures) = self.transport.exchange(parcels, own.figures());
        let status = Status::of(figures);
        self.counts.of_the_busiest += status.transitions as u64;
        self.open(received);
        if let Some(Caller { listeners, .. }) = &mut self.caller {
            listeners
                .tell_before((status.next.min(status.failed_at), 0), &self.worker.layout.names);
        }
        status
    }

    /// Posts the window's messages and records, and returns the earliest arrival among them.
    fn fill(&mut self, posts: &mut BTreeMap<usize, Post>) -> Result<i64> {
        if let Some(steps) = self.worker.records.as_mut().filter(|steps| !steps.is_empty()) {
            posts.entry(0).or_default().steps.append(steps);
        }
        let mut earliest = NEVER;
        for (position, link) in self.worker.links() {
            let (sent, batches) = link.take_outgoing()?;
            self.counts.sent += sent;
            for (receiver, batch) in batches {
                self.counts.crossed += batch.len;
                earliest = earliest.min(batch.earliest);
                posts.entry(receiver).or_default().batches.push((position, batch));
            }
        }
        Ok(earliest)
    }

    fn status(&mut self, in_transit: i64) -> Status {
        let worker = &*self.worker;
        let transitions = worker.survey().transitions - self.transitions;
        self.transitions += transitions;
        self.counts.transitions += transitions;
        let mut failed_at = worker.failure.as_ref().map_or(NEVER, |failure| failure.step.0);
        let next =
            if failed_at == NEVER { worker.root.next().key().min(in_transit) } else { NEVER };
        let mut pause = None;
        if let Some(caller) = &mut self.caller {
            failed_at = failed_at.min(caller.listeners.failed_at().unwrap_or(NEVER));
            // A call that paused before its first window might never get any further.
            pause = (caller.pause)(worker.now).filter(|_| self.counts.windows > 0);
        }
        Status {
            next,
            failed_at,
            pause: pause.map_or(NEVER, i64::from),
            clock: worker.now.key(),
            transitions: transitions as i64,
        }
    }

    fn open(&mut self, parcels: Vec<Parcel>) {
        for (_, bytes) in parcels {
            let Post { batches, steps } = unpack_ours(&bytes);
            let worker = &mut *self.worker;
            if let Err(error) = attempt(|| {
                batches.iter().try_for_each(|(link, batch)| worker.receive(*link, batch))
            }) {
                worker.fail(error);
            }
            if let Some(caller) = &mut self.caller {
                caller.listeners.take(steps);
            }
        }
    }

    /// The first worker finds the first failure, tells the listeners the rest of the run up to it, and adds the counts up.
    fn conclude(self) -> core::result::Result<Counts, Failure> {
        let Self { worker, transport, caller, counts, .. } = self;
        let all = transport.collect((worker.failure.clone(), counts));
        let outcome = all.zip(caller).map(|(all, caller)| {
            let (failures, counts): (Vec<_>, Vec<_>) = all.into_iter().unzip();
            let failure = Failure::first_of(failures.into_iter().flatten());
            let total = counts.into_iter().reduce(Counts::beside).unwrap_or_default();
            caller
                .listeners
                .finish(failure, worker.now, &worker.layout.names)
                .map_or(Ok(total), Err)
        });
        transport.announce(outcome)
    }
}
