//! The part for a field that holds a [`Pool`]: a collection of slots, which start anew when they
//! change hands.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::mem;

use super::key::Key;
use super::members::{Pool, PoolSlot};
use super::migrant::Timers;
use super::slot_engine::PoolSlotEngine;
use crate::base::{Cause, Error, Result, Segment, Time};
use crate::event::EventKind;
use crate::kernel::components::child;
use crate::kernel::components::collection::CollectionPart;
use crate::kernel::components::inboxes::Inboxes;
use crate::kernel::components::part::{Part, Schedule, Sender};
use crate::kernel::components::slot::Slot;
use crate::kernel::event_list::{ActiveSet, EventList, GroupMask, OnHeap, Reschedule};
use crate::kernel::traits::{
    Context, Engine, GatherTimestamps, Initialization, Introduce, Model, NodeOf, StateVisitor,
};

#[expect(missing_debug_implementations, reason = "a model need not have `Debug`")]
pub struct PoolPart<M: Model> {
    members: CollectionPart<PoolSlot<M>, Vec<PoolSlot<M>>>,
    /// How many coupled models a member lies inside.
    depth: usize,
    /// The timers of the migrants that this step's statements have attached, by their keys' numbers.
    attached: BTreeMap<u64, Timers>,
}

impl<M: Model> PoolPart<M> {
    #[inline]
    pub fn inboxes(&mut self) -> Inboxes<'_, PoolSlot<M>, OnHeap> {
        self.members.inboxes()
    }

    /// The timers of the member at `place`, unless it has yet to start.
    pub(super) fn take_timers(&mut self, pool: &Pool<M>, place: usize) -> Option<Timers> {
        let slot = &pool.slots[place];
        if slot.is_changed {
            return self.attached.remove(&slot.number);
        }
        let mut gathered = GatherTimestamps(Vec::new());
        let node = &self.members.slots[place].node;
        let next = self.members.event_list.deadline(place)?;
        PoolSlotEngine::visit_states(slot, node, next, &mut gathered)
            .expect("only an edit changes a member's shape, and the run has then stopped");
        Some(Timers::new(gathered.0))
    }

    /// Has a new member go on with `timers` when this step's statements have run.
    pub(super) fn give_timers(&mut self, key: Key, timers: Timers) {
        self.attached.insert(key.number(), timers);
    }

    /// A pool doubles, so this costs each member a constant time.
    #[cold]
    fn grow_to(&mut self, len: usize) -> Result<()> {
        let CollectionPart { slots, event_list, active, .. } = &mut self.members;
        let vacant = PoolSlot::vacant();
        slots.resize_with(len, || Slot::new(&vacant, 0));
        let former = mem::replace(event_list, EventList::new(len));
        *active = ActiveSet::new(len);
        active.add_all(len);
        event_list.reschedule(active, &mut CopyDeadlines { former, len })
    }
}

impl<M: Model> Part for PoolPart<M> {
    type Field = Pool<M>;
    type Time = M::Time;

    fn new(pool: &Pool<M>, depth: usize) -> Self {
        Self { members: CollectionPart::new(&pool.slots, depth), depth, attached: BTreeMap::new() }
    }

    fn start(
        &mut self,
        pool: &mut Pool<M>,
        name: &'static str,
        init: &mut Initialization<M::Time>,
    ) -> Result<()> {
        pool.changed.clear();
        self.members.start(&mut pool.slots, name, init)
    }

    fn segment(&self, name: &'static str, place: usize) -> Segment {
        let is_a_place = place < self.members.slots.len();
        if is_a_place { self.members.segment(name, place) } else { Segment::named(name) }
    }

    #[inline]
    fn schedule(&self) -> &impl Schedule<M::Time> {
        self.members.schedule()
    }

    #[inline]
    fn is_active<K: Context>(&self, now: M::Time) -> bool {
        self.members.is_active::<K>(now)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn transition<K: Context>(
        &mut self,
        pool: &mut Pool<M>,
        name: &'static str,
        now: M::Time,
        cx: &mut K,
    ) -> Result<()> {
        self.members.transition(&mut pool.slots, name, now, cx)
    }

    fn restructure<K: Context>(
        &mut self,
        pool: &mut Pool<M>,
        name: &'static str,
        now: M::Time,
        cx: &mut K,
    ) -> Result<()> {
        if pool.changed.is_empty() {
            return Ok(());
        }
        if pool.slots.len() > self.members.slots.len() {
            self.grow_to(pool.slots.len())?;
        }
        let CollectionPart { slots, event_list, active, .. } = &mut self.members;
        pool.changed.drain(..).for_each(|place| active.add(GroupMask::one(place as usize)));
        let pool_slots = &mut pool.slots[..];
        let init = Initialization::new(now, self.depth);
        let attached = &mut self.attached;
        event_list.reschedule(
            active,
            &mut ReplaceMembers { pool_slots, slots, attached, name, init, cx },
        )?;
        // Those of migrants that were removed in the step that attached them.
        if !self.attached.is_empty() {
            self.attached.clear();
        }
        Ok(())
    }

    fn discard_warm_up(&mut self, pool: &mut Pool<M>, now: M::Time) -> Result<()> {
        self.members.discard_warm_up(&mut pool.slots, now)
    }

    fn visit_states<S: StateVisitor<M::Time> + ?Sized>(
        &self,
        pool: &Pool<M>,
        name: &'static str,
        place: Option<usize>,
        visitor: &mut S,
    ) -> Result<()> {
        if !pool.changed.is_empty() || pool.slots.len() != self.members.slots.len() {
            return Err(Error::new(Cause::PoolChanged).within(Segment::named(name)));
        }
        self.members.visit_states(&pool.slots, name, place, visitor)
    }
}

impl<M: Model> Sender for PoolPart<M> {
    type Outputs = M::Outputs;
    type Inboxes<'a>
        = Inboxes<'a, PoolSlot<M>, OnHeap>
    where
        Self: 'a;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn collect<'a, K: Context>(
        &'a mut self,
        pool: &Pool<M>,
        name: &'static str,
        selected: Option<usize>,
        now: M::Time,
        cx: &mut K,
        route: impl FnMut(usize, &mut M::Outputs, &mut Self::Inboxes<'a>) -> Result<()>,
    ) -> Result<()> {
        self.members.collect(&pool.slots, name, selected, now, cx, route)
    }
}

impl<M: Model> Clone for PoolPart<M> {
    fn clone(&self) -> Self {
        Self { members: self.members.clone(), depth: self.depth, attached: self.attached.clone() }
    }
}

/// Moves the deadlines into a larger event list.
struct CopyDeadlines<T: Time> {
    former: EventList<T, OnHeap>,
    len: usize,
}

impl<T: Time> Reschedule<T> for CopyDeadlines<T> {
    fn len(&self) -> usize {
        self.len
    }

    fn is_active(&self, _: usize, _: T) -> bool {
        true
    }

    fn advance(&mut self, place: usize, never: T) -> Result<T> {
        Ok(self.former.deadline(place).unwrap_or(never))
    }
}

/// Ends the members that have gone, and starts the new ones.
struct ReplaceMembers<'a, M: Model, K> {
    pool_slots: &'a mut [PoolSlot<M>],
    slots: &'a mut [Slot<PoolSlot<M>>],
    attached: &'a mut BTreeMap<u64, Timers>,
    name: &'static str,
    init: Initialization<M::Time>,
    cx: &'a mut K,
}

impl<M: Model, K: Context> Reschedule<M::Time> for ReplaceMembers<'_, M, K> {
    fn len(&self) -> usize {
        self.pool_slots.len()
    }

    fn is_active(&self, place: usize, _: M::Time) -> bool {
        self.pool_slots[place].is_changed
    }

    fn advance(&mut self, place: usize, _: M::Time) -> Result<M::Time> {
        let (slot, node) = (&mut self.pool_slots[place], &mut self.slots[place].node);
        let place = Segment::member(self.name, place);
        if let Some(table) = node.table.filter(|_| K::TRACED) {
            let gone = child::segment::<PoolSlot<M>>(node, place);
            self.cx.enter(gone);
            self.cx.emit(table, EventKind::Removed {}).map_err(|error| error.within(gone))?;
            self.cx.leave();
        }
        *node = PoolSlotEngine::node(slot, self.init.depth);
        let timers =
            if self.attached.is_empty() { None } else { self.attached.remove(&slot.number) };
        let next = match timers {
            None => child::start(slot, node, place, &mut self.init)?,
            Some(timers) => resume(slot, node, timers, &self.init)
                .map_err(|error| error.within(child::segment::<PoolSlot<M>>(node, place)))?,
        };
        if K::TRACED {
            child::visit_states(slot, node, place, next, &mut Introduce(self.cx))?;
        }
        Ok(next)
    }
}

/// Has a migrant go on with its `timers`, where and when `arrival` would start a new member.
#[cold]
fn resume<M: Model>(
    slot: &mut PoolSlot<M>,
    node: &mut NodeOf<PoolSlot<M>>,
    timers: Timers,
    arrival: &Initialization<M::Time>,
) -> Result<M::Time> {
    let timestamps = timers.at(arrival.now)?;
    let timers = timestamps.len();
    let mut init = Initialization::resuming(arrival.now, arrival.depth, timestamps);
    let next = PoolSlotEngine::start(slot, node, &mut init)?;
    match init.saved.map_or(0, |saved| saved.taken) {
        atomics if atomics == timers => Ok(next),
        atomics => Err(Error::new(Cause::MigrantChanged { timers, atomics })),
    }
}
