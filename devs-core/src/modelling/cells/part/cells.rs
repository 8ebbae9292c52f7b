//! The part for the cells of a space.

use alloc::vec::Vec;

use super::shared_inbox::SharedInbox;
use super::transitions::{Starting, Step, WithBags};
use crate::base::{BLOCK, Result, Segment, Time};
use crate::kernel::components::child;
use crate::kernel::components::collection::visit_members;
use crate::kernel::components::part::{Part, Schedule, Sender};
use crate::kernel::event_list::{ActiveSet, Cursor, EventList, GroupMask, OnHeap, Reschedule};
use crate::kernel::traits::{Context, Initialization, StateVisitor};
use crate::modelling::cells::cell::{Cell, CellInputs, CellOutputs};
use crate::modelling::cells::rule::Rule;

pub(in crate::modelling::cells) struct CellsPart<R: Rule<D, T>, const D: usize, T: Time> {
    event_list: EventList<T, OnHeap>,
    active: ActiveSet<OnHeap>,
    inboxes: SharedInbox<R::State>,
    /// The bags of one cell at a time.
    bags: CellInputs<R, D, T>,
    selected: Option<usize>,
}

impl<R: Rule<D, T>, const D: usize, T: Time> CellsPart<R, D, T> {
    #[inline]
    pub(in crate::modelling::cells) fn inboxes(&mut self) -> &mut SharedInbox<R::State> {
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

impl<R: Rule<D, T>, const D: usize, T: Time> Part for CellsPart<R, D, T> {
    type Field = Vec<Cell<R, D, T>>;
    type Time = T;

    fn new(cells: &Self::Field, _: usize) -> Self {
        let len = cells.len();
        Self {
            event_list: EventList::new(len),
            active: ActiveSet::new(len),
            inboxes: SharedInbox::new(len),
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
        &self.event_list
    }

    #[inline]
    fn is_active<K: Context>(&self, _: T) -> bool {
        self.active.any() || !self.inboxes.set.messages.is_empty()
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
        let last = |member: usize| &cells[member].timeline.last;
        visit_members(cells, &self.event_list, last, name, member, visitor)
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
