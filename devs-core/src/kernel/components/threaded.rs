//! The executor of a collection that is marked `#[threads]`.
//!
//! Only λ and δ run on other threads. Messages are routed and deadlines entered on the caller's, by
//! index, so the results are those of one thread. A traced or steered step stays on one thread altogether.

use alloc::vec::Vec;

use rayon::prelude::*;

use super::child;
use super::collection::{CollectionPart, Executor};
use super::inboxes::Inboxes;
use super::slot::{Collection, Slot};
use crate::base::{Error, Result, Segment};
use crate::kernel::event_list::{Cursor, GroupMask, Reschedule};
use crate::kernel::traits::{Activation, Context, Model, NodeOf};
use crate::ports::Ports;

/// Fewer active members are not worth waking a thread.
const FEWEST_TO_SHARE: usize = 16;

#[expect(missing_debug_implementations, reason = "a model need not have `Debug`")]
pub struct Threads<M: Model> {
    /// One for each member.
    outboxes: Vec<M::Outputs>,
    /// The active members by index, each with its deadline. It is kept for its capacity.
    jobs: Vec<Job<M::Time>>,
}

#[derive(Clone, Copy)]
struct Job<T> {
    member: usize,
    deadline: T,
}

impl<M, C: Collection<M>> CollectionPart<M, C, Threads<M>>
where
    M: Model<Inputs: Send, Outputs: Send> + Send + Sync,
    NodeOf<M>: Send,
{
    /// Lists the imminent members, and returns whether they are many.
    #[inline(never)]
    fn list_imminent(&mut self, mut cursor: Cursor, now: M::Time) -> bool {
        let jobs = &mut self.executor.jobs;
        let imminent = core::iter::from_fn(|| self.event_list.next_due(&mut cursor, now));
        jobs.clear();
        jobs.extend(imminent.map(|member| Job { member, deadline: now }));
        jobs.len() >= FEWEST_TO_SHARE
    }

    #[inline(never)]
    fn shared_collect<'a, K: Context>(
        &'a mut self,
        models: &[M],
        name: &'static str,
        now: M::Time,
        mut route: impl FnMut(usize, &mut M::Outputs, &mut Inboxes<'a, M, C::Storage>) -> Result<()>,
    ) -> Result<()> {
        let Threads { outboxes, jobs } = &mut self.executor;
        let slots = self.slots.as_mut();
        let mut fault = share(jobs, slots, outboxes, |job, slot, y| {
            let segment = Segment::member(name, job.member);
            let cx = &mut K::Silent::default();
            child::collect::<M, _, false>(&models[job.member], &mut slot.node, y, segment, now, cx)
        });
        let mut inboxes = Inboxes { slots, active: &mut self.active, nearby: None };
        for &Job { member, .. } in jobs.iter() {
            // On one thread, a fault in an earlier sender's arrows would have come first.
            if let Some((_, error)) = fault.take_if(|(faulty, _)| *faulty == member) {
                return Err(error);
            }
            inboxes.active.add(GroupMask::one(member));
            route(member, &mut outboxes[member], &mut inboxes)?;
            outboxes[member].clear();
        }
        Ok(())
    }

    #[inline(never)]
    fn shared_transition<K: Context>(
        &mut self,
        models: &mut [M],
        name: &'static str,
        now: M::Time,
    ) -> Result<()> {
        let Self { slots, event_list, active, selected, executor: Threads { jobs, .. }, .. } = self;
        let slots = slots.as_mut();
        let selected = selected.take();
        jobs.clear();
        for member in
            core::iter::successors(Some(active.take_first()), |_| active.take_next()).flatten()
        {
            jobs.extend(event_list.deadline(member).map(|deadline| Job { member, deadline }));
        }
        let fault = share(jobs, slots, models, |job, Slot { inbox, node }, model| {
            let collected =
                if K::CLASSIC { selected == Some(job.member) } else { job.deadline <= now };
            let activation = Activation { now, next: job.deadline, collected };
            let segment = Segment::member(name, job.member);
            let cx = &mut K::Silent::default();
            job.deadline =
                child::transition::<M, _, false>(model, node, inbox, segment, activation, cx)?;
            Ok(())
        });
        if let Some((_, error)) = fault {
            return Err(error);
        }
        jobs.iter().for_each(|job| active.add(GroupMask::one(job.member)));
        event_list.reschedule(active, &mut Finished { len: slots.len(), jobs })
    }
}

impl<M, C: Collection<M>> Executor<M, C> for Threads<M>
where
    M: Model<Inputs: Send, Outputs: Send> + Send + Sync,
    NodeOf<M>: Send,
{
    fn new(members: usize) -> Self {
        Self {
            outboxes: alloc::vec![Default::default(); members],
            jobs: Vec::with_capacity(members),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn collect<'a, K: Context>(
        part: &'a mut CollectionPart<M, C, Self>,
        models: &C,
        name: &'static str,
        selected: Option<usize>,
        now: M::Time,
        cx: &mut K,
        route: impl FnMut(usize, &mut M::Outputs, &mut Inboxes<'a, M, C::Storage>) -> Result<()>,
    ) -> Result<()> {
        let senders = part.senders::<K>(selected, now);
        if !K::STEERABLE && !senders.is_short() && part.list_imminent(senders, now) {
            return part.shared_collect::<K>(models.as_ref(), name, now, route);
        }
        part.collect_each(models, name, senders, now, cx, route)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn transition<K: Context>(
        part: &mut CollectionPart<M, C, Self>,
        models: &mut C,
        name: &'static str,
        now: M::Time,
        cx: &mut K,
    ) -> Result<()> {
        if !K::STEERABLE && part.active.reach(FEWEST_TO_SHARE) {
            return part.shared_transition::<K>(models.as_mut(), name, now);
        }
        part.transition_each(models, name, now, cx)
    }
}

impl<M: Model> Clone for Threads<M> {
    fn clone(&self) -> Self {
        Self { outboxes: self.outboxes.clone(), jobs: Vec::with_capacity(self.jobs.capacity()) }
    }
}

/// Some jobs, and two slices from index `first` on that hold what their members need.
struct Share<'a, T, A, B> {
    jobs: &'a mut [Job<T>],
    first: usize,
    a: &'a mut [A],
    b: &'a mut [B],
}

impl<T, A, B> Share<'_, T, A, B> {
    fn halve(self) -> (Self, Option<Self>) {
        if self.jobs.len() < 2 {
            return (self, None);
        }
        let (jobs, later_jobs) = self.jobs.split_at_mut(self.jobs.len() / 2);
        let middle = later_jobs[0].member;
        let (a, later_a) = self.a.split_at_mut(middle - self.first);
        let (b, later_b) = self.b.split_at_mut(middle - self.first);
        let later = Self { jobs: later_jobs, first: middle, a: later_a, b: later_b };
        (Self { jobs, first: self.first, a, b }, Some(later))
    }
}

/// Does `work` for every job, on all threads. Returns the lowest member that fails, and its error.
fn share<T: Send, A: Send, B: Send>(
    jobs: &mut [Job<T>],
    a: &mut [A],
    b: &mut [B],
    work: impl Fn(&mut Job<T>, &mut A, &mut B) -> Result<()> + Send + Sync,
) -> Option<(usize, Error)> {
    let shares = rayon::iter::split(Share { jobs, first: 0, a, b }, Share::halve);
    let faults = shares.map(|Share { jobs, first, a, b }| {
        jobs.iter_mut().find_map(|job| {
            let at = job.member - first;
            work(job, &mut a[at], &mut b[at]).err().map(|error| (job.member, error))
        })
    });
    faults.reduce(|| None, Option::or)
}

/// Transitions that have been taken, whose deadlines the event list asks for in order.
struct Finished<'a, T> {
    len: usize,
    jobs: &'a [Job<T>],
}

impl<T: Copy> Reschedule<T> for Finished<'_, T> {
    fn len(&self) -> usize {
        self.len
    }

    fn is_active(&self, member: usize, _: T) -> bool {
        self.jobs.first().is_some_and(|job| job.member == member)
    }

    fn advance(&mut self, _: usize, deadline: T) -> Result<T> {
        Ok(self.jobs.split_off_first().map_or(deadline, |job| job.deadline))
    }
}
