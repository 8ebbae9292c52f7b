//! The part for a field that holds a [`Pool`]: a collection of seats, which start anew when they
//! change hands.

pub mod keys;
mod seat;

use alloc::vec::Vec;
use core::mem;

use super::agenda::{Agenda, Cursor, Marked, Marks, OnHeap, Reschedule};
use super::collection::{Members, Slot};
use super::mail::Mail;
use super::part::{Component, Part, Source};
use super::survey::{Introduce, Survey};
use super::{Context, Engine, Origin, visit};
use crate::error::{Cause, Error, Result};
use crate::model::pool::Seat;
use crate::trace::EventKind;
use crate::{Model, Pool, Segment, Time};
use seat::Seated;

impl<M: Model> Component for Pool<M> {
    type Member = M;
    type Part = Pooled<M>;
}

pub struct Pooled<M: Model> {
    members: Members<Seat<M>, Vec<Seat<M>>>,
    /// How many coupled models a member lies inside.
    depth: usize,
}

impl<M: Model> Pooled<M> {
    #[inline]
    pub fn mail(&mut self) -> Mail<'_, Seat<M>, OnHeap> {
        self.members.mail()
    }

    /// A pool doubles, so this costs each member a constant time.
    #[cold]
    fn grow_to(&mut self, len: usize) -> Result<()> {
        let Members { slots, agenda, marks, .. } = &mut self.members;
        let vacant = Seat { model: None, number: 0, is_changed: false };
        slots.resize_with(len, || Slot::new(&vacant, 0));
        let former = mem::replace(agenda, Agenda::new(len));
        *marks = Marks::new(len);
        marks.add_all(len);
        agenda.reschedule(marks, &mut Carrying { former, len })
    }
}

impl<M: Model> Part for Pooled<M> {
    type Field = Pool<M>;
    type Time = M::Time;

    fn new(pool: &Pool<M>, depth: usize) -> Self {
        Self { members: Members::new(&pool.seats, depth), depth }
    }

    fn start(
        &mut self,
        pool: &mut Pool<M>,
        name: &'static str,
        origin: &mut Origin<M::Time>,
    ) -> Result<()> {
        pool.changed.clear();
        self.members.start(&mut pool.seats, name, origin)
    }

    fn segment(&self, name: &'static str, place: usize) -> Segment {
        let is_a_place = place < self.members.slots.len();
        if is_a_place { self.members.segment(name, place) } else { Segment::named(name) }
    }

    #[inline]
    fn next(&self) -> M::Time {
        self.members.next()
    }

    fn is_imminent(&self, place: usize, now: M::Time) -> bool {
        self.members.is_imminent(place, now)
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
        pool: &mut Pool<M>,
        name: &'static str,
        now: M::Time,
        cx: &mut K,
    ) -> Result<()> {
        self.members.transition(&mut pool.seats, name, now, cx)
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
        if pool.seats.len() > self.members.slots.len() {
            self.grow_to(pool.seats.len())?;
        }
        let Members { slots, agenda, marks, .. } = &mut self.members;
        pool.changed.drain(..).for_each(|place| marks.add(Marked::one(place as usize)));
        let (seats, origin) = (&mut pool.seats[..], Origin::new(now, self.depth));
        agenda.reschedule(marks, &mut Reseating { seats, slots, name, origin, cx })
    }

    fn discard_warm_up(&mut self, pool: &mut Pool<M>, now: M::Time) -> Result<()> {
        self.members.discard_warm_up(&mut pool.seats, now)
    }

    fn survey<S: Survey<M::Time>>(
        &self,
        pool: &Pool<M>,
        name: &'static str,
        place: Option<usize>,
        survey: &mut S,
    ) -> Result<()> {
        if !pool.changed.is_empty() || pool.seats.len() != self.members.slots.len() {
            return Err(Error::new(Cause::PoolChanged).within(Segment::named(name)));
        }
        self.members.survey(&pool.seats, name, place, survey)
    }
}

impl<M: Model> Source for Pooled<M> {
    type Outputs = M::Outputs;
    type Mail<'a>
        = Mail<'a, Seat<M>, OnHeap>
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
        route: impl FnMut(usize, &mut M::Outputs, &mut Self::Mail<'a>) -> Result<()>,
    ) -> Result<()> {
        self.members.collect(&pool.seats, name, selected, now, cx, route)
    }
}

impl<M: Model> Clone for Pooled<M> {
    fn clone(&self) -> Self {
        Self { members: self.members.clone(), depth: self.depth }
    }
}

/// Moves the deadlines into a larger agenda.
struct Carrying<T: Time> {
    former: Agenda<T, OnHeap>,
    len: usize,
}

impl<T: Time> Reschedule<T> for Carrying<T> {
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
struct Reseating<'a, M: Model, K> {
    seats: &'a mut [Seat<M>],
    slots: &'a mut [Slot<Seat<M>>],
    name: &'static str,
    origin: Origin<M::Time>,
    cx: &'a mut K,
}

impl<M: Model, K: Context> Reschedule<M::Time> for Reseating<'_, M, K> {
    fn len(&self) -> usize {
        self.seats.len()
    }

    fn is_active(&self, place: usize, _: M::Time) -> bool {
        self.seats[place].is_changed
    }

    fn advance(&mut self, place: usize, _: M::Time) -> Result<M::Time> {
        let (seat, node) = (&mut self.seats[place], &mut self.slots[place].node);
        let place = Segment::member(self.name, place);
        if let Some(table) = node.table.filter(|_| K::TRACED) {
            let gone = visit::segment::<Seat<M>>(node, place);
            self.cx.enter(gone);
            self.cx.emit(table, EventKind::Removed {}).map_err(|error| error.within(gone))?;
            self.cx.leave();
        }
        *node = Seated::node(seat, self.origin.depth);
        let next = visit::start(seat, node, place, &mut self.origin)?;
        if K::TRACED {
            visit::survey(seat, node, place, next, &mut Introduce(self.cx))?;
        }
        Ok(next)
    }
}
