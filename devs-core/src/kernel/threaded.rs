//! The part for a collection that is marked `#[threads]`.
//!
//! Only λ and δ run on other threads. Messages are routed and deadlines entered on the caller's, by
//! index, so the results are those of one thread. A traced step stays on one thread altogether.

use alloc::vec::Vec;

use rayon::prelude::*;

use super::agenda::{Cursor, Marked, Reschedule};
use super::collection::{Collection, Members, Slot};
use super::mail::Mail;
use super::part::{Part, Source};
use super::survey::Survey;
use super::{Context, NodeOf, Origin, Turn, visit};
use crate::error::{Error, Result};
use crate::{Model, Ports, Segment};

/// Fewer active members are not worth waking a thread.
const FEWEST_TO_SHARE: usize = 16;

pub struct Threaded<M: Model, C: Collection<M>> {
    members: Members<M, C>,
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

impl<M: Model, C: Collection<M>> Threaded<M, C> {
    #[inline]
    pub fn mail(&mut self) -> Mail<'_, M, C::Room> {
        self.members.mail()
    }
}

impl<M, C: Collection<M>> Threaded<M, C>
where
    M: Model<Inputs: Send, Outputs: Send> + Send + Sync,
    NodeOf<M>: Send,
{
    /// Lists the imminent members, and returns whether they are many.
    #[inline(never)]
    fn list_imminent(&mut self, mut cursor: Cursor, now: M::Time) -> bool {
        let imminent = core::iter::from_fn(|| self.members.agenda.next_due(&mut cursor, now));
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
        mut route: impl FnMut(usize, &mut M::Outputs, &mut Mail<'a, M, C::Room>) -> Result<()>,
    ) -> Result<()> {
        let slots = self.members.slots.as_mut();
        let mut fault = share(&mut self.jobs, slots, &mut self.outboxes, |job, slot, y| {
            let (segment, cx) = (Segment::member(name, job.member), &mut K::Silent::default());
            visit::collect::<M, _, false>(&models[job.member], &mut slot.node, y, segment, now, cx)
        });
        let mut mail = self.members.mail();
        for &Job { member, .. } in &self.jobs {
            // On one thread, a fault in an earlier sender's arrows would have come first.
            if let Some((_, error)) = fault.take_if(|(faulty, _)| *faulty == member) {
                return Err(error);
            }
            mail.marks.add(Marked::one(member));
            route(member, &mut self.outboxes[member], &mut mail)?;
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
        let Members { slots, agenda, marks, selected, .. } = &mut self.members;
        let (slots, selected) = (slots.as_mut(), selected.take());
        self.jobs.clear();
        for member in
            core::iter::successors(Some(marks.take_first()), |_| marks.take_next()).flatten()
        {
            self.jobs.extend(agenda.deadline(member).map(|deadline| Job { member, deadline }));
        }
        let fault = share(&mut self.jobs, slots, models, |job, Slot { inbox, node }, model| {
            let collected =
                if K::CLASSIC { selected == Some(job.member) } else { job.deadline <= now };
            let turn = Turn { now, next: job.deadline, collected };
            let (segment, cx) = (Segment::member(name, job.member), &mut K::Silent::default());
            job.deadline = visit::transition::<M, _, false>(model, node, inbox, segment, turn, cx)?;
            Ok(())
        });
        if let Some((_, error)) = fault {
            return Err(error);
        }
        self.jobs.iter().for_each(|job| marks.add(Marked::one(job.member)));
        agenda.reschedule(marks, &mut Finished { len: slots.len(), jobs: &self.jobs })
    }
}

impl<M, C: Collection<M>> Part for Threaded<M, C>
where
    M: Model<Inputs: Send, Outputs: Send> + Send + Sync,
    NodeOf<M>: Send,
{
    type Field = C;
    type Time = M::Time;

    fn new(models: &C, depth: usize) -> Self {
        let members = Members::new(models, depth);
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
        origin: &mut Origin<M::Time>,
    ) -> Result<()> {
        self.members.start(models, name, origin)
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
        if !K::TRACED && self.members.marks.reach(FEWEST_TO_SHARE) {
            return self.shared_transition::<K>(models.as_mut(), name, now);
        }
        self.members.transition(models, name, now, cx)
    }

    fn discard_warm_up(&mut self, models: &mut C, now: M::Time) -> Result<()> {
        self.members.discard_warm_up(models, now)
    }

    fn survey<S: Survey<M::Time>>(
        &self,
        models: &C,
        name: &'static str,
        member: Option<usize>,
        survey: &mut S,
    ) -> Result<()> {
        self.members.survey(models, name, member, survey)
    }
}

impl<M, C: Collection<M>> Source for Threaded<M, C>
where
    M: Model<Inputs: Send, Outputs: Send> + Send + Sync,
    NodeOf<M>: Send,
{
    type Outputs = M::Outputs;
    type Mail<'a>
        = Mail<'a, M, C::Room>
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
        route: impl FnMut(usize, &mut M::Outputs, &mut Self::Mail<'a>) -> Result<()>,
    ) -> Result<()> {
        let senders = self.members.senders::<K>(selected, now);
        if !K::TRACED && !senders.is_short() && self.list_imminent(senders, now) {
            return self.shared_collect::<K>(models.as_ref(), name, now, route);
        }
        self.members.collect_each(models, name, senders, now, cx, route)
    }
}

impl<M: Model, C: Collection<M>> Clone for Threaded<M, C> {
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

/// Transitions that have been taken, whose deadlines the agenda asks for in order.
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
