//! The part for a collection that is marked `#[threads]`.
//!
//! Only λ and δ run on other threads. Messages are routed and deadlines entered on the caller's, by
//! index, so the results are those of one thread. A traced step stays on one thread altogether.

use alloc::vec::Vec;

use rayon::prelude::*;

use super::child;
use super::collection::CollectionPart;
use super::inboxes::Inboxes;
use super::part::{Part, Sender};
use super::slot::{Collection, Slot};
use crate::base::{Error, Result, Segment};
use crate::kernel::event_list::{Cursor, GroupMask, Reschedule};
use crate::kernel::traits::{Activation, Context, Initialization, Model, NodeOf, StateVisitor};
use crate::ports::Ports;

/// Fewer active members are not worth waking a thread.
const FEWEST_TO_SHARE: usize = 16;

#[expect(missing_debug_implementations, reason = "a model need not have `Debug`")]
pub struct ThreadedPart<M: Model, C: Collection<M>> {
    members: CollectionPart<M, C>,
    /// One for each member.
    outboxes: Vec<M::Outputs>,
    /// The active members by index, each with its deadline. It is kept for its room.
    jobs: Vec<Job<M::Time>>,
}

#[derive(Clone, Copy)]
struct Job<T> {
    member: usize,
    deadline: T,
}

impl<M: Model, C: Collection<M>> ThreadedPart<M, C> {
    #[inline]
    pub fn inboxes(&mut self) -> Inboxes<'_, M, C::Storage> {
        self.members.inboxes()
    }
}

impl<M, C: Collection<M>> ThreadedPart<M, C>
where
    M: Model<Inputs: Send, Outputs: Send> + Send + Sync,
    NodeOf<M>: Send,
{
    /// Lists the imminent members, and returns whether they are many.
    #[inline(never)]
    fn list_imminent(&mut self, mut cursor: Cursor, now: M::Time) -> bool {
        let imminent = core::iter::from_fn(|| self.members.event_list.next_due(&mut cursor, now));
        self.jobs.clear();
        self.jobs.extend(imminent.map(|member| Job { member, deadline: now }));
        self.jobs.len() >= FEWEST_TO_SHARE
    }

    #[inline(never)]
    fn shared_collect<'a, K: Context>(
        &'a mut self,
        models: &[M],
        name: &'static str,
        now: M::Time,
        mut route: impl FnMut(usize, &mut M::Outputs, &mut Inboxes<'a, M, C::Storage>) -> Result<()>,
    ) -> Result<()> {
        let slots = self.members.slots.as_mut();
        let mut fault = share(&mut self.jobs, slots, &mut self.outboxes, |job, slot, y| {
            let (segment, cx) = (Segment::member(name, job.member), &mut K::Silent::default());
            child::collect::<M, _, false>(&models[job.member], &mut slot.node, y, segment, now, cx)
        });
        let mut inboxes = self.members.inboxes();
        for &Job { member, .. } in &self.jobs {
            // On one thread, a fault in an earlier sender's arrows would have come first.
            if let Some((_, error)) = fault.take_if(|(faulty, _)| *faulty == member) {
                return Err(error);
            }
            inboxes.active.add(GroupMask::one(member));
            route(member, &mut self.outboxes[member], &mut inboxes)?;
            self.outboxes[member].clear();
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
        let CollectionPart { slots, event_list, active, selected, .. } = &mut self.members;
        let (slots, selected) = (slots.as_mut(), selected.take());
        self.jobs.clear();
        for member in
            core::iter::successors(Some(active.take_first()), |_| active.take_next()).flatten()
        {
            self.jobs.extend(event_list.deadline(member).map(|deadline| Job { member, deadline }));
        }
        let fault = share(&mut self.jobs, slots, models, |job, Slot { inbox, node }, model| {
            let collected =
                if K::CLASSIC { selected == Some(job.member) } else { job.deadline <= now };
            let activation = Activation { now, next: job.deadline, collected };
            let (segment, cx) = (Segment::member(name, job.member), &mut K::Silent::default());
            job.deadline =
                child::transition::<M, _, false>(model, node, inbox, segment, activation, cx)?;
            Ok(())
        });
        if let Some((_, error)) = fault {
            return Err(error);
        }
        self.jobs.iter().for_each(|job| active.add(GroupMask::one(job.member)));
        event_list.reschedule(active, &mut Finished { len: slots.len(), jobs: &self.jobs })
    }
}

impl<M, C: Collection<M>> Part for ThreadedPart<M, C>
where
    M: Model<Inputs: Send, Outputs: Send> + Send + Sync,
    NodeOf<M>: Send,
{
    type Field = C;
    type Time = M::Time;

    fn new(models: &C, depth: usize) -> Self {
        let members = CollectionPart::new(models, depth);
        let len = members.slots.as_ref().len();
        Self {
            members,
            outboxes: alloc::vec![Default::default(); len],
            jobs: Vec::with_capacity(len),
        }
    }

    fn start(
        &mut self,
        models: &mut C,
        name: &'static str,
        init: &mut Initialization<M::Time>,
    ) -> Result<()> {
        self.members.start(models, name, init)
    }

    fn segment(&self, name: &'static str, member: usize) -> Segment {
        self.members.segment(name, member)
    }

    #[inline]
    fn next(&self) -> M::Time {
        self.members.next()
    }

    fn is_imminent(&self, member: usize, now: M::Time) -> bool {
        self.members.is_imminent(member, now)
    }

    #[inline]
    fn imminent(&self, now: M::Time) -> Cursor {
        self.members.imminent(now)
    }

    #[inline]
    fn next_imminent(&self, cursor: &mut Cursor, now: M::Time) -> Option<usize> {
        self.members.next_imminent(cursor, now)
    }

    #[inline]
    fn is_active<K: Context>(&self, now: M::Time) -> bool {
        self.members.is_active::<K>(now)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn transition<K: Context>(
        &mut self,
        models: &mut C,
        name: &'static str,
        now: M::Time,
        cx: &mut K,
    ) -> Result<()> {
        if !K::TRACED && self.members.active.reach(FEWEST_TO_SHARE) {
            return self.shared_transition::<K>(models.as_mut(), name, now);
        }
        self.members.transition(models, name, now, cx)
    }

    fn discard_warm_up(&mut self, models: &mut C, now: M::Time) -> Result<()> {
        self.members.discard_warm_up(models, now)
    }

    fn visit_states<S: StateVisitor<M::Time>>(
        &self,
        models: &C,
        name: &'static str,
        member: Option<usize>,
        visitor: &mut S,
    ) -> Result<()> {
        self.members.visit_states(models, name, member, visitor)
    }
}

impl<M, C: Collection<M>> Sender for ThreadedPart<M, C>
where
    M: Model<Inputs: Send, Outputs: Send> + Send + Sync,
    NodeOf<M>: Send,
{
    type Outputs = M::Outputs;
    type Inboxes<'a>
        = Inboxes<'a, M, C::Storage>
    where
        Self: 'a;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn collect<'a, K: Context>(
        &'a mut self,
        models: &C,
        name: &'static str,
        selected: Option<usize>,
        now: M::Time,
        cx: &mut K,
        route: impl FnMut(usize, &mut M::Outputs, &mut Self::Inboxes<'a>) -> Result<()>,
    ) -> Result<()> {
        let senders = self.members.senders::<K>(selected, now);
        if !K::TRACED && !senders.is_short() && self.list_imminent(senders, now) {
            return self.shared_collect::<K>(models.as_ref(), name, now, route);
        }
        self.members.collect_each(models, name, senders, now, cx, route)
    }
}

impl<M: Model, C: Collection<M>> Clone for ThreadedPart<M, C> {
    fn clone(&self) -> Self {
        let jobs = Vec::with_capacity(self.jobs.capacity());
        Self { members: self.members.clone(), outboxes: self.outboxes.clone(), jobs }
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
