//! What the coordinator of a space keeps for its cells.
//!
//! It takes the same steps as the part of any `Vec`, without an inbox for each cell. The messages of a step lie in one
//! list. A run that nobody watches writes them straight into the cells, and any other gives each cell its bags.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::mem;

use super::cell::{Cell, CellInputs, CellOutputs};
use super::rule::Rule;
use crate::base::{BLOCK, Cause, Error, Result, Segment, Time};
use crate::kernel::components::child;
use crate::kernel::components::inboxes::out_of_range;
use crate::kernel::components::part::{Part, Schedule, Sender};
use crate::kernel::event_list::{ActiveSet, Cursor, EventList, GroupMask, OnHeap, Reschedule};
use crate::kernel::traits::{Activation, Context, Initialization, StateVisitor};

pub(super) struct CellsPart<R: Rule<D, T>, const D: usize, T: Time> {
    event_list: EventList<T, OnHeap>,
    active: ActiveSet<OnHeap>,
    inboxes: SharedInbox<R::State>,
    /// The bags of one cell at a time.
    bags: CellInputs<R, D, T>,
    selected: Option<usize>,
}

/// The cells as the end of arrows. It has a field for each of their inputs.
#[derive(Clone)]
pub(super) struct SharedInbox<S> {
    pub neighbour: SharedPort<(usize, S)>,
    pub set: SharedPort<S>,
    len: usize,
}

#[derive(Clone)]
pub(super) struct SharedPort<M> {
    /// The cell that the next message is for.
    receiver: usize,
    messages: Vec<(usize, M)>,
}

impl<M> SharedPort<M> {
    #[inline]
    pub(super) fn send(&mut self, message: M) {
        self.messages.push((self.receiver, message));
    }

    fn receivers(&self) -> impl Iterator<Item = usize> {
        self.messages.iter().map(|(receiver, _)| *receiver)
    }

    /// Lends the messages out, by receiver, and for each in the order of their arrival.
    fn take_sorted(&mut self) -> VecDeque<(usize, M)> {
        self.messages.sort_by_key(|(receiver, _)| *receiver);
        mem::take(&mut self.messages).into()
    }
}

impl<S> SharedInbox<S> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn inbox_of(
        &mut self,
        member: usize,
        name: &'static str,
        arrow: &'static str,
    ) -> Result<&mut Self> {
        if member >= self.len {
            return Err(out_of_range(name, member, self.len, arrow));
        }
        self.neighbour.receiver = member;
        self.set.receiver = member;
        Ok(self)
    }
}

impl<R: Rule<D, T>, const D: usize, T: Time> CellsPart<R, D, T> {
    #[inline]
    pub(super) fn inboxes(&mut self) -> &mut SharedInbox<R::State> {
        &mut self.inboxes
    }

    #[inline(never)]
    fn transition_with_bags<K: Context>(&mut self, step: Step<'_, R, D, T, K>) -> Result<()> {
        let SharedInbox { neighbour, set, .. } = &mut self.inboxes;
        for receiver in neighbour.receivers().chain(set.receivers()) {
            self.active.add(GroupMask::one(receiver));
        }
        let mut cells = WithBags {
            step,
            neighbour: neighbour.take_sorted(),
            set: set.take_sorted(),
            bags: &mut self.bags,
        };
        self.event_list.reschedule(&mut self.active, &mut cells)?;
        // They are empty, and keep their room.
        neighbour.messages = cells.neighbour.into();
        set.messages = cells.set.into();
        Ok(())
    }
}

impl<R: Rule<D, T>, const D: usize, T: Time> Schedule<T> for CellsPart<R, D, T> {
    #[inline]
    fn next(&self) -> T {
        self.event_list.earliest()
    }

    fn is_imminent(&self, member: usize, now: T) -> bool {
        self.event_list.deadline(member).is_some_and(|deadline| deadline <= now)
    }

    #[inline]
    fn imminent(&self, now: T) -> Cursor {
        self.event_list.due(now)
    }

    #[inline]
    fn next_imminent(&self, cursor: &mut Cursor, now: T) -> Option<usize> {
        self.event_list.next_due(cursor, now)
    }

    fn last_imminent(&self, now: T) -> Option<usize> {
        self.event_list.last_due(now)
    }

    #[inline]
    fn is_active<K: Context>(&self, _: T) -> bool {
        self.active.any() || !self.inboxes.set.messages.is_empty()
    }
}

impl<R: Rule<D, T>, const D: usize, T: Time> Part for CellsPart<R, D, T> {
    type Field = Vec<Cell<R, D, T>>;
    type Time = T;

    fn new(cells: &Self::Field, _: usize) -> Self {
        let len = cells.len();
        Self {
            event_list: EventList::new(len),
            active: ActiveSet::new(len),
            inboxes: SharedInbox {
                neighbour: SharedPort { receiver: 0, messages: Vec::new() },
                set: SharedPort { receiver: 0, messages: Vec::new() },
                len,
            },
            bags: CellInputs::new(),
            selected: None,
        }
    }

    fn start(
        &mut self,
        cells: &mut Self::Field,
        name: &'static str,
        init: &mut Initialization<T>,
    ) -> Result<()> {
        if cells.is_empty() {
            return Ok(());
        }
        self.active.add_all(cells.len());
        self.event_list.reschedule(&mut self.active, &mut Starting { cells, name, init })
    }

    fn segment(&self, name: &'static str, member: usize) -> Segment {
        Segment::member(name, member)
    }

    #[inline]
    fn schedule(&self) -> &impl Schedule<T> {
        self
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn transition<K: Context>(
        &mut self,
        cells: &mut Self::Field,
        name: &'static str,
        now: T,
        cx: &mut K,
    ) -> Result<()> {
        if !self.is_active::<K>(now) {
            return Ok(());
        }
        let mut step = Step { cells, name, now, selected: self.selected.take(), cx };
        // Among so few, the event list asks which have input.
        let are_few = step.len() <= BLOCK;
        if K::TRACED || K::STEERABLE || are_few || !self.inboxes.set.messages.is_empty() {
            return self.transition_with_bags(step);
        }
        for (receiver, (slot, state)) in self.inboxes.neighbour.messages.drain(..) {
            let cell = &mut step.cells[receiver];
            if !cell.timeline.is_listed {
                cell.timeline.is_listed = true;
                self.active.list(GroupMask::one(receiver));
            }
            cell.hear(slot, state);
        }
        self.event_list.reschedule(&mut self.active, &mut step)
    }

    /// A cell has no statistics.
    fn discard_warm_up(&mut self, _: &mut Self::Field, _: T) -> Result<()> {
        Ok(())
    }

    fn visit_states<V: StateVisitor<T> + ?Sized>(
        &self,
        cells: &Self::Field,
        name: &'static str,
        member: Option<usize>,
        visitor: &mut V,
    ) -> Result<()> {
        let len = self.inboxes.len;
        if cells.len() != len {
            let cause = Cause::ShapeChanged { before: len, after: cells.len() };
            return Err(Error::new(cause).within(Segment::named(name)));
        }
        for member in member.map_or(0..len, |only| only..only + 1) {
            let Some(next) = self.event_list.deadline(member) else { break };
            let cell = &cells[member];
            child::visit_states(
                cell,
                &cell.timeline.last,
                Segment::member(name, member),
                next,
                visitor,
            )?;
        }
        Ok(())
    }
}

impl<R: Rule<D, T>, const D: usize, T: Time> Sender for CellsPart<R, D, T> {
    type Outputs = CellOutputs<R, D, T>;
    type Inboxes<'a>
        = SharedInbox<R::State>
    where
        Self: 'a;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn collect<'a, K: Context>(
        &'a mut self,
        cells: &Self::Field,
        name: &'static str,
        selected: Option<usize>,
        now: T,
        cx: &mut K,
        mut route: impl FnMut(usize, &mut Self::Outputs, &mut Self::Inboxes<'a>) -> Result<()>,
    ) -> Result<()> {
        self.selected = selected;
        let mut senders =
            if K::CLASSIC { Cursor::over(selected) } else { self.event_list.first_due(now) };
        loop {
            self.active.move_in(senders.mask);
            for member in senders.mask {
                let cell = &cells[member];
                let mut last = cell.timeline.last;
                let mut y = CellOutputs::new();
                child::collect::<_, K, false>(
                    cell,
                    &mut last,
                    &mut y,
                    Segment::member(name, member),
                    now,
                    cx,
                )?;
                route(member, &mut y, &mut self.inboxes)?;
            }
            let Some(following) = self.event_list.following(senders, now) else { return Ok(()) };
            senders = following;
        }
    }
}

impl<R: Rule<D, T>, const D: usize, T: Time> Clone for CellsPart<R, D, T> {
    fn clone(&self) -> Self {
        Self {
            event_list: self.event_list.clone(),
            active: self.active.clone(),
            inboxes: self.inboxes.clone(),
            bags: CellInputs::new(),
            selected: self.selected,
        }
    }
}

struct Starting<'a, R: Rule<D, T>, const D: usize, T: Time> {
    cells: &'a mut [Cell<R, D, T>],
    name: &'static str,
    init: &'a mut Initialization<T>,
}

impl<R: Rule<D, T>, const D: usize, T: Time> Reschedule<T> for Starting<'_, R, D, T> {
    fn len(&self) -> usize {
        self.cells.len()
    }

    fn is_active(&self, _: usize, _: T) -> bool {
        true
    }

    fn advance(&mut self, member: usize, _: T) -> Result<T> {
        let cell = &mut self.cells[member];
        let mut last = T::ZERO;
        let next = child::start(cell, &mut last, Segment::member(self.name, member), self.init)?;
        cell.timeline.last = last;
        cell.timeline.is_listed = false;
        Ok(next)
    }
}

/// The transitions of cells that have heard their neighbours already.
struct Step<'a, R: Rule<D, T>, const D: usize, T: Time, K> {
    cells: &'a mut [Cell<R, D, T>],
    name: &'static str,
    now: T,
    selected: Option<usize>,
    cx: &'a mut K,
}

impl<R: Rule<D, T>, const D: usize, T: Time, K: Context> Step<'_, R, D, T, K> {
    #[inline]
    fn was_collected(&self, member: usize, deadline: T) -> bool {
        if K::CLASSIC { self.selected == Some(member) } else { deadline <= self.now }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn transition(&mut self, member: usize, next: T, x: &mut CellInputs<R, D, T>) -> Result<T> {
        let activation =
            Activation { now: self.now, next, collected: self.was_collected(member, next) };
        let cell = &mut self.cells[member];
        cell.timeline.is_listed = false;
        let mut last = cell.timeline.last;
        child::transition::<_, K, false>(
            cell,
            &mut last,
            x,
            Segment::member(self.name, member),
            activation,
            self.cx,
        )
    }
}

impl<R: Rule<D, T>, const D: usize, T: Time, K: Context> Reschedule<T> for Step<'_, R, D, T, K> {
    #[inline]
    fn len(&self) -> usize {
        self.cells.len()
    }

    fn is_active(&self, _: usize, _: T) -> bool {
        unreachable!("so few cells get their bags")
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn advance(&mut self, member: usize, next: T) -> Result<T> {
        self.transition(member, next, &mut CellInputs::new())
    }
}

/// The transitions of cells that get their messages as any model does.
struct WithBags<'a, R: Rule<D, T>, const D: usize, T: Time, K> {
    step: Step<'a, R, D, T, K>,
    neighbour: VecDeque<(usize, (usize, R::State))>,
    set: VecDeque<(usize, R::State)>,
    bags: &'a mut CellInputs<R, D, T>,
}

/// Takes the messages for `member` from the front of a sorted list.
fn messages_for<M>(member: usize, sorted: &mut VecDeque<(usize, M)>) -> impl Iterator<Item = M> {
    core::iter::from_fn(move || sorted.pop_front_if(|(receiver, _)| *receiver == member))
        .map(|(_, message)| message)
}

impl<R: Rule<D, T>, const D: usize, T: Time, K: Context> Reschedule<T>
    for WithBags<'_, R, D, T, K>
{
    fn len(&self) -> usize {
        self.step.len()
    }

    fn is_active(&self, member: usize, deadline: T) -> bool {
        self.step.was_collected(member, deadline)
            || self.neighbour.front().is_some_and(|(receiver, _)| *receiver == member)
            || self.set.front().is_some_and(|(receiver, _)| *receiver == member)
    }

    fn advance(&mut self, member: usize, next: T) -> Result<T> {
        self.bags.neighbour.extend(messages_for(member, &mut self.neighbour));
        self.bags.set.extend(messages_for(member, &mut self.set));
        self.step.transition(member, next, self.bags)
    }
}
