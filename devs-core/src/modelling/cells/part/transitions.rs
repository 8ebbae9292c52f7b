//! The cells, as their event list sees them at the start and at the end of a step.

use alloc::collections::VecDeque;

use crate::base::{Result, Segment, Time};
use crate::kernel::components::child;
use crate::kernel::event_list::Reschedule;
use crate::kernel::traits::{Activation, Context, Initialization};
use crate::modelling::cells::cell::{Cell, CellInputs};
use crate::modelling::cells::rule::Rule;

pub(super) struct Starting<'a, R: Rule<D, T>, const D: usize, T: Time> {
    pub cells: &'a mut [Cell<R, D, T>],
    pub name: &'static str,
    pub init: &'a mut Initialization<T>,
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
pub(super) struct Step<'a, R: Rule<D, T>, const D: usize, T: Time, K> {
    pub cells: &'a mut [Cell<R, D, T>],
    pub name: &'static str,
    pub now: T,
    pub selected: Option<usize>,
    pub cx: &'a mut K,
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
pub(super) struct WithBags<'a, R: Rule<D, T>, const D: usize, T: Time, K> {
    pub step: Step<'a, R, D, T, K>,
    pub neighbour: VecDeque<(usize, (usize, R::State))>,
    pub set: VecDeque<(usize, R::State)>,
    pub bags: &'a mut CellInputs<R, D, T>,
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
