//! The part for a field that holds an array or a `Vec` of models.

use core::mem;

use super::agenda::{Agenda, Cursor, Inline, MAX_MEMBERS, Marked, Marks, Reschedule, Room};
use super::mail::Mail;
use super::outbox::through_outbox;
use super::part::{Part, Source};
use super::survey::Survey;
use super::{Context, Engine, NodeOf, Origin, Turn, visit};
use crate::error::{Cause, Error, Result};
use crate::time::BLOCK;
use crate::{Model, Ports, Segment};

/// A container of models, and the matching container for their slots.
pub trait Collection<M: Model>: AsRef<[M]> + AsMut<[M]> {
    type Slots: Clone + AsRef<[Slot<M>]> + AsMut<[Slot<M>]>;
    type Room: Room;

    fn slots(&self, depth: usize) -> Self::Slots;
}

impl<M: Model, const N: usize> Collection<M> for [M; N] {
    type Slots = [Slot<M>; N];
    type Room = Inline<N>;

    fn slots(&self, depth: usize) -> Self::Slots {
        core::array::from_fn(|member| Slot::new(&self[member], depth))
    }
}

#[cfg(feature = "alloc")]
impl<M: Model> Collection<M> for alloc::vec::Vec<M> {
    type Slots = alloc::vec::Vec<Slot<M>>;
    type Room = super::agenda::OnHeap;

    fn slots(&self, depth: usize) -> Self::Slots {
        let mut slots = Self::Slots::new();
        // `start` refuses both cases. A plain loop keeps the stack of a debug build shallow.
        if depth <= super::MAX_DEPTH && self.len() <= MAX_MEMBERS {
            slots.reserve_exact(self.len());
            for model in self {
                slots.push(Slot::new(model, depth));
            }
        }
        slots
    }
}

/// What the kernel keeps for one member, apart from its deadline.
pub struct Slot<M: Model> {
    pub(super) inbox: M::Inputs,
    pub(super) node: NodeOf<M>,
}

impl<M: Model> Slot<M> {
    pub(super) fn new(model: &M, depth: usize) -> Self {
        Self { node: M::Engine::node(model, depth), inbox: Default::default() }
    }
}

impl<M: Model> Clone for Slot<M> {
    fn clone(&self) -> Self {
        Self { inbox: self.inbox.clone(), node: self.node.clone() }
    }
}

pub struct Members<M: Model, C: Collection<M>> {
    pub(super) slots: C::Slots,
    pub(super) agenda: Agenda<M::Time, C::Room>,
    pub(super) marks: Marks<C::Room>,
    /// One serves all, since each member's outputs are routed before the next member's λ.
    outbox: M::Outputs,
    pub(super) selected: Option<usize>,
}

impl<M: Model, C: Collection<M>> Members<M, C> {
    #[inline]
    pub fn mail(&mut self) -> Mail<'_, M, C::Room> {
        Mail { slots: self.slots.as_mut(), marks: &mut self.marks, nearby: None }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn senders<K: Context>(&mut self, selected: Option<usize>, now: M::Time) -> Cursor {
        if !K::CLASSIC {
            return self.agenda.first_due(now);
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
        mut route: impl FnMut(usize, &mut M::Outputs, &mut Mail<'a, M, C::Room>) -> Result<()>,
    ) -> Result<()> {
        let (slots, any) = (self.slots.as_mut(), Marked::one(0));
        let models = &models.as_ref()[..slots.len()];
        self.marks.set_home(any);
        let mut mail = Mail { slots, marks: &mut self.marks, nearby: Some(any) };
        for (member, (model, &deadline)) in models.iter().zip(self.agenda.few()).enumerate() {
            if deadline <= now {
                let segment = Segment::member(name, member);
                through_outbox(
                    &mut self.outbox,
                    #[cfg_attr(not(debug_assertions), inline(always))]
                    |y| {
                        visit::collect::<M, K, false>(
                            model,
                            &mut mail.slots[member].node,
                            y,
                            segment,
                            now,
                            cx,
                        )?;
                        route(member, y, &mut mail)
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
        mut route: impl FnMut(usize, &mut M::Outputs, &mut Mail<'a, M, C::Room>) -> Result<()>,
    ) -> Result<()> {
        let (models, slots, agenda) = (models.as_ref(), self.slots.as_mut(), &self.agenda);
        // So that one bounds check serves both.
        assert!(models.len() == slots.len());
        let mut mail = Mail { slots, marks: &mut self.marks, nearby: None };
        // The room is lent once for all senders, so each one's messages are routed while it is out.
        through_outbox(
            &mut self.outbox,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |y| {
                loop {
                    mail.nearby = Some(senders.marked);
                    for member in senders.marked {
                        let (node, segment) =
                            (&mut mail.slots[member].node, Segment::member(name, member));
                        visit::collect::<M, K, false>(&models[member], node, y, segment, now, cx)?;
                        route(member, y, &mut mail)?;
                        y.clear();
                    }
                    mail.marks.move_in(mail.nearby.unwrap_or(senders.marked));
                    let Some(following) = agenda.following(senders, now) else { return Ok(()) };
                    senders = following;
                }
            },
            |_| Ok(()),
        )
    }
}

impl<M: Model, C: Collection<M>> Part for Members<M, C> {
    type Field = C;
    type Time = M::Time;

    fn new(models: &C, depth: usize) -> Self {
        let slots = models.slots(depth);
        let agenda = Agenda::new(slots.as_ref().len());
        Self {
            marks: Marks::new(slots.as_ref().len()),
            slots,
            agenda,
            outbox: Default::default(),
            selected: None,
        }
    }

    fn start(
        &mut self,
        models: &mut C,
        name: &'static str,
        origin: &mut Origin<M::Time>,
    ) -> Result<()> {
        let (models, slots) = (models.as_mut(), self.slots.as_mut());
        if models.len() > MAX_MEMBERS {
            let cause = Cause::TooLong { len: models.len(), limit: MAX_MEMBERS };
            return Err(Error::new(cause).within(Segment::named(name)));
        }
        if slots.is_empty() {
            return Ok(());
        }
        self.marks.add_all(slots.len());
        self.agenda.reschedule(&mut self.marks, &mut Starting { models, slots, name, origin })
    }

    fn segment(&self, name: &'static str, member: usize) -> Segment {
        let place = Segment::member(name, member);
        self.slots.as_ref().get(member).map_or(place, |slot| visit::segment::<M>(&slot.node, place))
    }

    #[inline]
    fn next(&self) -> M::Time {
        self.agenda.earliest()
    }

    fn is_imminent(&self, member: usize, now: M::Time) -> bool {
        self.agenda.deadline(member).is_some_and(|deadline| deadline <= now)
    }

    #[inline]
    fn imminent(&self, now: M::Time) -> Cursor {
        self.agenda.due(now)
    }

    #[inline]
    fn next_imminent(&self, cursor: &mut Cursor, now: M::Time) -> Option<usize> {
        self.agenda.next_due(cursor, now)
    }

    #[inline]
    fn is_active<K: Context>(&self, _: M::Time) -> bool {
        self.marks.any()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn transition<K: Context>(
        &mut self,
        models: &mut C,
        name: &'static str,
        now: M::Time,
        cx: &mut K,
    ) -> Result<()> {
        if !self.marks.any() {
            return Ok(());
        }
        let selected = if K::CLASSIC { mem::take(&mut self.selected) } else { None };
        let slots = self.slots.as_mut();
        // One length for both, so that one bounds check serves both.
        let models = &mut models.as_mut()[..slots.len()];
        self.agenda
            .reschedule(&mut self.marks, &mut Advancing { models, slots, name, now, selected, cx })
    }

    fn discard_warm_up(&mut self, models: &mut C, now: M::Time) -> Result<()> {
        let mut each = models.as_mut().iter_mut().zip(self.slots.as_mut());
        each.try_for_each(|(model, slot)| M::Engine::discard_warm_up(model, &mut slot.node, now))
    }

    fn survey<S: Survey<M::Time>>(
        &self,
        models: &C,
        name: &'static str,
        member: Option<usize>,
        survey: &mut S,
    ) -> Result<()> {
        let (models, slots) = (models.as_ref(), self.slots.as_ref());
        if models.len() != slots.len() {
            let cause = Cause::ShapeChanged { before: slots.len(), after: models.len() };
            return Err(Error::new(cause).within(Segment::named(name)));
        }
        for member in member.map_or(0..slots.len(), |only| only..only + 1) {
            let Some(next) = self.agenda.deadline(member) else { break };
            let segment = Segment::member(name, member);
            visit::survey(&models[member], &slots[member].node, segment, next, survey)?;
        }
        Ok(())
    }
}

impl<M: Model, C: Collection<M>> Source for Members<M, C> {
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
        if !K::CLASSIC && self.slots.as_ref().len() <= BLOCK {
            return self.collect_few(models, name, now, cx, route);
        }
        let senders = self.senders::<K>(selected, now);
        self.collect_each(models, name, senders, now, cx, route)
    }
}

impl<M: Model, C: Collection<M>> Clone for Members<M, C> {
    fn clone(&self) -> Self {
        Self {
            slots: self.slots.clone(),
            agenda: self.agenda.clone(),
            marks: self.marks.clone(),
            outbox: self.outbox.clone(),
            selected: self.selected,
        }
    }
}

struct Starting<'a, M: Model> {
    models: &'a mut [M],
    slots: &'a mut [Slot<M>],
    name: &'static str,
    origin: &'a mut Origin<M::Time>,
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
        visit::start(model, node, Segment::member(self.name, member), self.origin)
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
        let turn = Turn { now: self.now, next, collected: self.was_collected(member, next) };
        let Slot { inbox, node } = &mut self.slots[member];
        let (model, segment) = (&mut self.models[member], Segment::member(self.name, member));
        visit::transition::<M, K, false>(model, node, inbox, segment, turn, self.cx)
    }
}
