//! The part for a field that holds a [`Distributed`].
//!
//! It is made for sparse steps, in which one member hears something and answers at once. Under Parallel DEVS a member
//! whose ta is 0 is *transient*: it stays on the list of active members, and never enters the event list. Between steps
//! that list has only those, by place, and while there are any, nothing in the event list is due.

use super::active::{Active, ActiveList};
use super::inboxes::{DistributedInboxes, Record};
use super::members::Distributed;
use crate::base::{Cause, Error, MAX_DEPTH, MAX_MEMBERS, Result, Segment, Time};
use crate::kernel::components::child;
use crate::kernel::components::outbox::through_outbox;
use crate::kernel::components::part::{Activity, Part, Schedule, Sender};
use crate::kernel::components::slot::Slot;
use crate::kernel::event_list::{Cursor, EventList, OnHeap};
use crate::kernel::traits::{Activation, Context, Engine, Initialization, Model, StateVisitor};

/// The index of no member.
const NOBODY: u32 = u32::MAX;

#[expect(missing_debug_implementations, reason = "a model need not have `Debug`")]
pub struct DistributedPart<M: Model> {
    inboxes: DistributedInboxes<M>,
    event_list: EventList<M::Time, OnHeap>,
    next: M::Time,
    outbox: M::Outputs,
    // As in an `Activity`.
    transitions: u64,
    collecting: u32,
    advancing: u32,
}

impl<M: Model> DistributedPart<M> {
    #[inline]
    pub fn inboxes(&mut self) -> &mut DistributedInboxes<M> {
        &mut self.inboxes
    }

    /// The deadline of the member at `place`, between steps.
    fn deadline(&self, place: usize) -> Option<M::Time> {
        let is_transient =
            self.inboxes.active.entries().binary_search(&Active::collected(place)).is_ok();
        if is_transient { Some(self.next) } else { self.event_list.deadline(place) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn collect_one<K: Context>(
        &mut self,
        models: &Distributed<M>,
        (name, place): (&'static str, usize),
        now: M::Time,
        cx: &mut K,
        route: &mut impl FnMut(usize, &mut M::Outputs, &mut DistributedInboxes<M>) -> Result<()>,
    ) -> Result<()> {
        let Self { inboxes, outbox, collecting, .. } = self;
        through_outbox(
            outbox,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |y| {
                let Record { slot, index, .. } = &mut inboxes.records[place];
                *collecting = *index;
                let index = *index as usize;
                child::collect::<M, K, false>(
                    models.at(place),
                    &mut slot.node,
                    y,
                    Segment::member(name, index),
                    now,
                    cx,
                )?;
                route(index, y, inboxes)
            },
            |_| Ok(()),
        )?;
        *collecting = NOBODY;
        Ok(())
    }

    /// Collects the transient members, or else those that are due in the event list.
    #[inline(never)]
    fn collect_any<K: Context>(
        &mut self,
        models: &Distributed<M>,
        (name, selected): (&'static str, Option<usize>),
        now: M::Time,
        cx: &mut K,
        mut route: impl FnMut(usize, &mut M::Outputs, &mut DistributedInboxes<M>) -> Result<()>,
    ) -> Result<()> {
        let mut cursor = if K::CLASSIC { Cursor::over(selected) } else { self.event_list.due(now) };
        while let Some(place) = self.event_list.next_due(&mut cursor, now) {
            self.inboxes.active.push(Active::collected(place));
        }
        for position in 0..self.inboxes.active.entries().len() {
            let entry = self.inboxes.active.entries()[position];
            if entry.is_collected() {
                self.collect_one(models, (name, entry.place()), now, cx, &mut route)?;
            }
        }
        Ok(())
    }

    /// Takes the transition of one member, and returns whether it is then transient.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn advance<K: Context>(
        &mut self,
        models: &mut Distributed<M>,
        (name, place): (&'static str, usize),
        collected: bool,
        now: M::Time,
        cx: &mut K,
    ) -> Result<bool> {
        let Record { slot: Slot { inbox, node }, listed, index } = &mut self.inboxes.records[place];
        let activation = Activation { now, next: if collected { now } else { *listed }, collected };
        let segment = Segment::member(name, *index as usize);
        self.advancing = *index;
        let next = child::transition::<M, K, false>(
            models.at_mut(place),
            node,
            inbox,
            segment,
            activation,
            cx,
        )?;
        self.advancing = NOBODY;
        self.transitions += 1;
        let is_transient = !K::CLASSIC && next <= now;
        let is_outdated = if is_transient { *listed <= now } else { *listed != next };
        if is_outdated {
            *listed = if is_transient { Time::INFINITY } else { next };
            self.event_list.set(place, *listed);
        }
        Ok(is_transient)
    }

    /// Returns whether any is then transient.
    #[inline(never)]
    fn advance_several<K: Context>(
        &mut self,
        models: &mut Distributed<M>,
        name: &'static str,
        now: M::Time,
        cx: &mut K,
    ) -> Result<bool> {
        let mut entries = self.inboxes.active.take_sorted();
        let mut transients = 0;
        for position in 0..entries.len() {
            let entry = entries[position];
            if self.advance(models, (name, entry.place()), entry.is_collected(), now, cx)? {
                entries[transients] = Active::collected(entry.place());
                transients += 1;
            }
        }
        entries.truncate(transients);
        self.inboxes.active.restore(entries);
        Ok(transients > 0)
    }
}

/// Members go by their places here. Where there are transients, a cursor counts them in its group.
impl<M: Model> Schedule<M::Time> for DistributedPart<M> {
    #[inline]
    fn next(&self) -> M::Time {
        self.next
    }

    fn is_imminent(&self, place: usize, now: M::Time) -> bool {
        self.deadline(place).is_some_and(|deadline| deadline <= now)
    }

    fn imminent(&self, now: M::Time) -> Cursor {
        self.event_list.due(now)
    }

    fn next_imminent(&self, cursor: &mut Cursor, now: M::Time) -> Option<usize> {
        if self.inboxes.active.is_empty() {
            return self.event_list.next_due(cursor, now);
        }
        cursor.mask.group += 1;
        Some(self.inboxes.active.entries().get(cursor.mask.group - 1)?.place())
    }

    fn last_imminent(&self, now: M::Time) -> Option<usize> {
        self.inboxes
            .active
            .entries()
            .last()
            .map(|entry| entry.place())
            .or_else(|| self.event_list.last_due(now))
    }
}

impl<M: Model> Part for DistributedPart<M> {
    type Field = Distributed<M>;
    type Time = M::Time;

    fn new(models: &Distributed<M>, depth: usize) -> Self {
        // `start` refuses both cases.
        let members =
            if depth <= MAX_DEPTH && models.len() <= MAX_MEMBERS { models.members() } else { &[] };
        let record = |(model, index)| Record {
            slot: Slot::new(model, depth),
            listed: Time::INFINITY,
            index: index as u32,
        };
        let inboxes = DistributedInboxes {
            len: models.len(),
            share: models.share().clone(),
            records: members.iter().zip(models.share().indices()).map(record).collect(),
            active: ActiveList::new(),
            elsewhere: Default::default(),
        };
        Self {
            inboxes,
            event_list: EventList::new(members.len()),
            next: Time::INFINITY,
            outbox: Default::default(),
            transitions: 0,
            collecting: NOBODY,
            advancing: NOBODY,
        }
    }

    fn start(
        &mut self,
        models: &mut Distributed<M>,
        name: &'static str,
        init: &mut Initialization<M::Time>,
    ) -> Result<()> {
        if models.len() > MAX_MEMBERS {
            let cause = Cause::TooLong { len: models.len(), limit: MAX_MEMBERS };
            return Err(Error::new(cause).within(Segment::named(name)));
        }
        for (place, Record { slot, listed, index }) in self.inboxes.records.iter_mut().enumerate() {
            *listed = child::start(
                models.at_mut(place),
                &mut slot.node,
                Segment::member(name, *index as usize),
                init,
            )?;
            self.event_list.set(place, *listed);
        }
        self.next = self.event_list.earliest();
        Ok(())
    }

    fn segment(&self, name: &'static str, place: usize) -> Segment {
        self.inboxes.records.get(place).map_or(
            Segment::member(name, place),
            |Record { slot, index, .. }| {
                child::segment::<M>(&slot.node, Segment::member(name, *index as usize))
            },
        )
    }

    #[inline]
    fn schedule(&self) -> &impl Schedule<M::Time> {
        self
    }

    #[inline]
    fn is_active<K: Context>(&self, _: M::Time) -> bool {
        !self.inboxes.active.is_empty()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn transition<K: Context>(
        &mut self,
        models: &mut Distributed<M>,
        name: &'static str,
        now: M::Time,
        cx: &mut K,
    ) -> Result<()> {
        let active = &self.inboxes.active;
        // A lone member has two calls, so that each is compiled for its own case.
        let (place, is_transient) = if let Some(place) = active.lone_collected() {
            (place, self.advance(models, (name, place), true, now, cx)?)
        } else if let Some(place) = active.lone().map(Active::place) {
            (place, self.advance(models, (name, place), false, now, cx)?)
        } else {
            if !active.is_empty() {
                self.next = if self.advance_several(models, name, now, cx)? {
                    now
                } else {
                    self.event_list.earliest()
                };
            }
            return Ok(());
        };
        self.inboxes.active.replace_lone(is_transient.then(|| Active::collected(place)));
        self.next = if is_transient { now } else { self.event_list.earliest() };
        Ok(())
    }

    fn activity(&self) -> Option<Activity> {
        let [collecting, advancing] =
            [self.collecting, self.advancing].map(|index| (index != NOBODY).then_some(index));
        Some(Activity { transitions: self.transitions, collecting, advancing })
    }

    fn discard_warm_up(&mut self, models: &mut Distributed<M>, now: M::Time) -> Result<()> {
        let mut records = self.inboxes.records.iter_mut().enumerate();
        records.try_for_each(|(place, record)| {
            M::Engine::discard_warm_up(models.at_mut(place), &mut record.slot.node, now)
        })
    }

    fn visit_states<S: StateVisitor<M::Time> + ?Sized>(
        &self,
        models: &Distributed<M>,
        name: &'static str,
        only: Option<usize>,
        visitor: &mut S,
    ) -> Result<()> {
        let DistributedInboxes { len, records, .. } = &self.inboxes;
        if models.len() != *len {
            let cause = Cause::ShapeChanged { before: *len, after: models.len() };
            return Err(Error::new(cause).within(Segment::named(name)));
        }
        for place in only.map_or(0..records.len(), |only| only..only + 1) {
            let Some(next) = self.deadline(place) else { break };
            let Record { slot, index, .. } = &records[place];
            child::visit_states(
                models.at(place),
                &slot.node,
                Segment::member(name, *index as usize),
                next,
                visitor,
            )?;
        }
        Ok(())
    }
}

impl<M: Model> Sender for DistributedPart<M> {
    type Outputs = M::Outputs;
    type Inboxes<'a>
        = DistributedInboxes<M>
    where
        Self: 'a;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn collect<'a, K: Context>(
        &'a mut self,
        models: &Distributed<M>,
        name: &'static str,
        selected: Option<usize>,
        now: M::Time,
        cx: &mut K,
        mut route: impl FnMut(usize, &mut M::Outputs, &mut Self::Inboxes<'a>) -> Result<()>,
    ) -> Result<()> {
        match self.inboxes.active.lone_collected() {
            Some(place) => self.collect_one(models, (name, place), now, cx, &mut route),
            None => self.collect_any(models, (name, selected), now, cx, route),
        }
    }
}

impl<M: Model> Clone for DistributedPart<M> {
    fn clone(&self) -> Self {
        Self {
            inboxes: self.inboxes.clone(),
            event_list: self.event_list.clone(),
            outbox: self.outbox.clone(),
            ..*self
        }
    }
}
