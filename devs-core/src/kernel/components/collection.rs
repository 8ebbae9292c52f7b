//! The part for a field that holds an array or a `Vec` of models.

use core::mem;

use super::child;
use super::inboxes::Inboxes;
use super::outbox::through_outbox;
use super::part::{Part, Schedule, Sender};
use super::slot::{Collection, Slot};
use crate::base::{BLOCK, Cause, Error, MAX_MEMBERS, Result, Segment};
use crate::kernel::event_list::{ActiveSet, Cursor, EventList, GroupMask, Reschedule, Storage};
use crate::kernel::traits::{
    Activation, Context, Engine, Initialization, Model, NodeOf, StateVisitor,
};
use crate::ports::Ports;

#[expect(missing_debug_implementations, reason = "a model need not have `Debug`")]
pub struct CollectionPart<M: Model, C: Collection<M>, X = OneThread> {
    pub(super) slots: C::Slots,
    pub(super) event_list: EventList<M::Time, C::Storage>,
    pub(super) active: ActiveSet<C::Storage>,
    /// One serves all, since each member's outputs are routed before the next member's λ.
    outbox: M::Outputs,
    pub(super) selected: Option<usize>,
    pub(super) executor: X,
}

/// What runs λ and δ of a collection's members.
pub trait Executor<M: Model, C: Collection<M>>: Clone {
    fn new(members: usize) -> Self;

    /// Does the work of [`Sender::collect`].
    fn collect<'a, K: Context>(
        part: &'a mut CollectionPart<M, C, Self>,
        models: &C,
        name: &'static str,
        selected: Option<usize>,
        now: M::Time,
        cx: &mut K,
        route: impl FnMut(usize, &mut M::Outputs, &mut Inboxes<'a, M, C::Storage>) -> Result<()>,
    ) -> Result<()>;

    /// Does the work of [`Part::transition`].
    fn transition<K: Context>(
        part: &mut CollectionPart<M, C, Self>,
        models: &mut C,
        name: &'static str,
        now: M::Time,
        cx: &mut K,
    ) -> Result<()>;
}

/// Runs the members on the caller's thread, by index.
#[derive(Clone, Debug)]
pub struct OneThread;

impl<M: Model, C: Collection<M>> Executor<M, C> for OneThread {
    fn new(_: usize) -> Self {
        Self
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
        if !K::CLASSIC && part.slots.as_ref().len() <= BLOCK {
            return part.collect_few(models, name, now, cx, route);
        }
        let senders = part.senders::<K>(selected, now);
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
        part.transition_each(models, name, now, cx)
    }
}

impl<M: Model, C: Collection<M>, X> CollectionPart<M, C, X> {
    #[inline]
    pub fn inboxes(&mut self) -> Inboxes<'_, M, C::Storage> {
        Inboxes { slots: self.slots.as_mut(), active: &mut self.active, nearby: None }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn senders<K: Context>(&mut self, selected: Option<usize>, now: M::Time) -> Cursor {
        if !K::CLASSIC {
            return self.event_list.first_due(now);
        }
        self.selected = selected;
        Cursor::over(selected)
    }

    /// A collection without blocks is scanned, both for its senders and for its transitions.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn collect_few<'a, K: Context>(
        &'a mut self,
        models: &C,
        name: &'static str,
        now: M::Time,
        cx: &mut K,
        mut route: impl FnMut(usize, &mut M::Outputs, &mut Inboxes<'a, M, C::Storage>) -> Result<()>,
    ) -> Result<()> {
        let slots = self.slots.as_mut();
        let any = GroupMask::one(0);
        let models = &models.as_ref()[..slots.len()];
        self.active.set_home(any);
        let mut inboxes = Inboxes { slots, active: &mut self.active, nearby: Some(any) };
        for (member, (model, &deadline)) in models.iter().zip(self.event_list.few()).enumerate() {
            if deadline <= now {
                let segment = Segment::member(name, member);
                through_outbox(
                    &mut self.outbox,
                    #[cfg_attr(not(debug_assertions), inline(always))]
                    |y| {
                        child::collect::<M, K, false>(
                            model,
                            &mut inboxes.slots[member].node,
                            y,
                            segment,
                            now,
                            cx,
                        )?;
                        route(member, y, &mut inboxes)
                    },
                    |_| Ok(()),
                )?;
            }
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn collect_each<'a, K: Context>(
        &'a mut self,
        models: &C,
        name: &'static str,
        mut senders: Cursor,
        now: M::Time,
        cx: &mut K,
        mut route: impl FnMut(usize, &mut M::Outputs, &mut Inboxes<'a, M, C::Storage>) -> Result<()>,
    ) -> Result<()> {
        let models = models.as_ref();
        let slots = self.slots.as_mut();
        let event_list = &self.event_list;
        // So that one bounds check serves both.
        assert!(models.len() == slots.len());
        let mut inboxes = Inboxes { slots, active: &mut self.active, nearby: None };
        // The outbox's heap storage is lent once for all senders, so each one's messages are routed while it is out.
        through_outbox(
            &mut self.outbox,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |y| {
                loop {
                    inboxes.nearby = Some(senders.mask);
                    for member in senders.mask {
                        let node = &mut inboxes.slots[member].node;
                        let segment = Segment::member(name, member);
                        child::collect::<M, K, false>(&models[member], node, y, segment, now, cx)?;
                        route(member, y, &mut inboxes)?;
                        y.clear();
                    }
                    inboxes.active.move_in(inboxes.nearby.unwrap_or(senders.mask));
                    let Some(following) = event_list.following(senders, now) else { return Ok(()) };
                    senders = following;
                }
            },
            |_| Ok(()),
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn transition_each<K: Context>(
        &mut self,
        models: &mut C,
        name: &'static str,
        now: M::Time,
        cx: &mut K,
    ) -> Result<()> {
        if !self.active.any() {
            return Ok(());
        }
        let selected = if K::CLASSIC { mem::take(&mut self.selected) } else { None };
        let slots = self.slots.as_mut();
        // One length for both, so that one bounds check serves both.
        let models = &mut models.as_mut()[..slots.len()];
        self.event_list
            .reschedule(&mut self.active, &mut Advancing { models, slots, name, now, selected, cx })
    }
}

impl<M: Model, C: Collection<M>, X: Executor<M, C>> Part for CollectionPart<M, C, X> {
    type Field = C;
    type Time = M::Time;

    fn new(models: &C, depth: usize) -> Self {
        let slots = models.slots(depth);
        let len = slots.as_ref().len();
        Self {
            slots,
            event_list: EventList::new(len),
            active: ActiveSet::new(len),
            outbox: Default::default(),
            selected: None,
            executor: X::new(len),
        }
    }

    fn start(
        &mut self,
        models: &mut C,
        name: &'static str,
        init: &mut Initialization<M::Time>,
    ) -> Result<()> {
        let (models, slots) = (models.as_mut(), self.slots.as_mut());
        if models.len() > MAX_MEMBERS {
            let cause = Cause::TooLong { len: models.len(), limit: MAX_MEMBERS };
            return Err(Error::new(cause).within(Segment::named(name)));
        }
        if slots.is_empty() {
            return Ok(());
        }
        self.active.add_all(slots.len());
        self.event_list.reschedule(&mut self.active, &mut Starting { models, slots, name, init })
    }

    fn segment(&self, name: &'static str, member: usize) -> Segment {
        let place = Segment::member(name, member);
        self.slots.as_ref().get(member).map_or(place, |slot| child::segment::<M>(&slot.node, place))
    }

    #[inline]
    fn schedule(&self) -> &impl Schedule<M::Time> {
        &self.event_list
    }

    #[inline]
    fn is_active<K: Context>(&self, _: M::Time) -> bool {
        self.active.any()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn transition<K: Context>(
        &mut self,
        models: &mut C,
        name: &'static str,
        now: M::Time,
        cx: &mut K,
    ) -> Result<()> {
        X::transition(self, models, name, now, cx)
    }

    fn discard_warm_up(&mut self, models: &mut C, now: M::Time) -> Result<()> {
        let mut each = models.as_mut().iter_mut().zip(self.slots.as_mut());
        each.try_for_each(|(model, slot)| M::Engine::discard_warm_up(model, &mut slot.node, now))
    }

    fn visit_states<S: StateVisitor<M::Time> + ?Sized>(
        &self,
        models: &C,
        name: &'static str,
        member: Option<usize>,
        visitor: &mut S,
    ) -> Result<()> {
        let (models, slots) = (models.as_ref(), self.slots.as_ref());
        visit_members(models, &self.event_list, |member| &slots[member].node, name, member, visitor)
    }
}

impl<M: Model, C: Collection<M>, X: Executor<M, C>> Sender for CollectionPart<M, C, X> {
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
        X::collect(self, models, name, selected, now, cx, route)
    }
}

impl<M: Model, C: Collection<M>, X: Clone> Clone for CollectionPart<M, C, X> {
    fn clone(&self) -> Self {
        Self {
            slots: self.slots.clone(),
            event_list: self.event_list.clone(),
            active: self.active.clone(),
            outbox: self.outbox.clone(),
            selected: self.selected,
            executor: self.executor.clone(),
        }
    }
}

/// Does the work of [`Part::visit_states`] for members whose deadlines are in `event_list`.
pub(crate) fn visit_members<'a, M: Model, S: StateVisitor<M::Time> + ?Sized>(
    models: &[M],
    event_list: &EventList<M::Time, impl Storage>,
    node_of: impl Fn(usize) -> &'a NodeOf<M>,
    name: &'static str,
    member: Option<usize>,
    visitor: &mut S,
) -> Result<()>
where
    NodeOf<M>: 'a,
{
    if models.len() != event_list.len() {
        let cause = Cause::ShapeChanged { before: event_list.len(), after: models.len() };
        return Err(Error::new(cause).within(Segment::named(name)));
    }
    for member in member.map_or(0..models.len(), |only| only..only + 1) {
        let Some(next) = event_list.deadline(member) else { break };
        let segment = Segment::member(name, member);
        child::visit_states(&models[member], node_of(member), segment, next, visitor)?;
    }
    Ok(())
}

struct Starting<'a, M: Model> {
    models: &'a mut [M],
    slots: &'a mut [Slot<M>],
    name: &'static str,
    init: &'a mut Initialization<M::Time>,
}

impl<M: Model> Reschedule<M::Time> for Starting<'_, M> {
    fn len(&self) -> usize {
        self.slots.len()
    }

    fn is_active(&self, _: usize, _: M::Time) -> bool {
        true
    }

    fn advance(&mut self, member: usize, _: M::Time) -> Result<M::Time> {
        let (model, node) = (&mut self.models[member], &mut self.slots[member].node);
        child::start(model, node, Segment::member(self.name, member), self.init)
    }
}

struct Advancing<'a, M: Model, K> {
    models: &'a mut [M],
    slots: &'a mut [Slot<M>],
    name: &'static str,
    now: M::Time,
    selected: Option<usize>,
    cx: &'a mut K,
}

impl<M: Model, K: Context> Advancing<'_, M, K> {
    #[inline]
    fn was_collected(&self, member: usize, deadline: M::Time) -> bool {
        if K::CLASSIC { self.selected == Some(member) } else { deadline <= self.now }
    }
}

impl<M: Model, K: Context> Reschedule<M::Time> for Advancing<'_, M, K> {
    #[inline]
    fn len(&self) -> usize {
        self.slots.len()
    }

    #[inline]
    fn is_active(&self, member: usize, deadline: M::Time) -> bool {
        self.was_collected(member, deadline) || !self.slots[member].inbox.is_empty()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn advance(&mut self, member: usize, next: M::Time) -> Result<M::Time> {
        let activation =
            Activation { now: self.now, next, collected: self.was_collected(member, next) };
        let Slot { inbox, node } = &mut self.slots[member];
        let model = &mut self.models[member];
        let segment = Segment::member(self.name, member);
        child::transition::<M, K, false>(model, node, inbox, segment, activation, self.cx)
    }
}
