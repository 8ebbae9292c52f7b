//! The order in which processes run within an instant.

use std::hint::cold_path;
use std::ops::ControlFlow;

use super::state::{Scheduler, Task, Wake};
use super::table::{LIMIT, LOST};
use crate::base::{ErrorKind, Time};
use crate::modelling::process::data::{Entry, Frame, Place};
use crate::modelling::process::facilities::{Resources, Stock};

/// The stores, levels and ports of a model whose shared struct is `R`.
pub(crate) trait Stocks<R> {
    fn stock<'a>(&'a mut self, shared: &'a mut R, place: Place) -> &'a mut Stock;
}

/// The slot of the process that runs next in a transition, and why it does. When none does, this is the time
/// at which the model next has something to do.
pub(crate) type Next<T> = ControlFlow<T, (u32, Wake)>;

impl<F: Frame, T: Time> Scheduler<F, T> {
    #[inline]
    pub(crate) fn begin_transition(&mut self) {
        self.running.first_ticket = self.new_ticket();
    }

    /// In a transition that is not internal, no timer ends.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next<R: Resources<Time = T>>(
        &mut self,
        shared: &mut R,
        stocks: &mut impl Stocks<R>,
        is_internal: bool,
    ) -> Next<T> {
        loop {
            let Some(task) = self.tasks.front() else {
                if self.is_plain {
                    return self.next_with_hold(is_internal);
                }
                return self.next_without_task(shared, is_internal);
            };
            let next = match *task {
                Task::Start(slot) => {
                    self.tasks.remove_front();
                    Some((slot, Wake::Retry))
                }
                Task::Serve(place) => {
                    self.tasks.remove_front();
                    self.serve(shared, place)
                }
                task => {
                    cold_path();
                    if self.has_failed() {
                        return ControlFlow::Break(T::INFINITY);
                    }
                    self.carry_out(task, shared, stocks)
                }
            };
            if let Some(next) = next {
                return ControlFlow::Continue(next);
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_with_hold(&mut self, is_internal: bool) -> Next<T> {
        let Some(&timer) = self.timers.peek() else { return ControlFlow::Break(T::INFINITY) };
        if !(is_internal && self.is_due(timer.key, timer.order)) {
            return ControlFlow::Break(T::from_key(timer.key));
        }
        self.timers.remove_first();
        ControlFlow::Continue((timer.owner, Wake::HoldOver))
    }

    /// A `hold(0)` of this transition ends in the next, which the simulator counts towards a zero-delay loop.
    #[inline]
    fn is_due(&self, time: i64, ticket: u64) -> bool {
        time <= self.now.key() && ticket < self.running.first_ticket
    }

    #[cold]
    #[inline(never)]
    fn next_without_task<R: Resources<Time = T>>(
        &mut self,
        shared: &R,
        is_internal: bool,
    ) -> Next<T> {
        if !self.conditions.is_empty()
            && let Some(slot) = self.next_with_condition()
        {
            return ControlFlow::Continue((slot, Wake::Retry));
        }
        let timer = self.first_timer();
        if let Some(timer) = timer
            && is_internal
            && self.is_due(timer.key, timer.order & !LIMIT)
        {
            self.timers.remove_first();
            return ControlFlow::Continue((timer.owner, self.wake_by(timer)));
        }
        let mut next = timer.map_or(T::INFINITY, |timer| T::from_key(timer.key));
        if !self.shifts.is_empty() && (next < T::INFINITY || self.shifts_matter(shared)) {
            next = next.sooner(self.shifts.next_time());
        }
        ControlFlow::Break(next)
    }

    /// The first timer that is still meant. Those before it are dropped.
    #[inline]
    fn first_timer(&mut self) -> Option<Entry> {
        loop {
            let timer = *self.timers.peek()?;
            if self.table.is_waiting(timer) {
                return Some(timer);
            }
            self.timers.remove_first();
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn serve<R: Resources<Time = T>>(
        &mut self,
        shared: &mut R,
        place: Place,
    ) -> Option<(u32, Wake)> {
        let resource = shared.__resource_mut(place);
        resource.line.is_notified = false;
        if self.is_plain {
            return resource.line.queue.peek().map(|first| (first.owner, Wake::Turn));
        }
        cold_path();
        let first = resource.line.queue.first(|entry| self.table.is_request(entry))?;
        if first.owner & LOST == 0 {
            return Some((first.owner, Wake::Turn));
        }
        self.regain(resource, first.owner & !LOST);
        None
    }

    fn next_with_news<R: Resources<Time = T>>(&mut self, shared: &mut R) -> Option<(u32, Wake)> {
        let (id, wake) = self.news.pop_front()?;
        let position = self.table.get(id)?.frame.as_ref()?.position();
        self.running.slot = id.slot;
        self.name_process(position.process);
        match (wake, position.wait) {
            (Wake::Cancelled, None) => self.end_before_start(shared, id.slot),
            // An earlier interrupt has made it go on.
            (Wake::Interrupted, _) if !position.is_interruptible => {}
            (Wake::Preempted, Some(wait)) if !position.is_interruptible => {
                let does = format_args!(
                    "is pre-empted with `Preemption::Interrupt` at `{wait}`, which is not `.interruptible()`"
                );
                self.refuse(ErrorKind::InvalidRequest, does);
            }
            _ => return Some((id.slot, wake)),
        }
        None
    }

    /// Does the first task, and gives the process that it lets run.
    #[cold]
    #[inline(never)]
    fn carry_out<R: Resources<Time = T>>(
        &mut self,
        task: Task,
        shared: &mut R,
        stocks: &mut impl Stocks<R>,
    ) -> Option<(u32, Wake)> {
        self.tasks.remove_front();
        match task {
            Task::Start(slot) | Task::StartMany(slot, 0) => Some((slot, Wake::Retry)),
            Task::StartMany(slot, more) => {
                self.tasks.push_front(Task::StartMany(slot + 1, more - 1));
                Some((slot, Wake::Retry))
            }
            Task::News => self.next_with_news(shared),
            Task::Join(id) => self.table.get(id).map(|_| (id.slot, Wake::Retry)),
            Task::Serve(place) => self.serve(shared, place),
            Task::ServeGetter(place) => {
                let stock = stocks.stock(shared, place);
                stock.getters.is_notified = false;
                self.running.offering = Some(place);
                Some((self.next_getter(stock)?, Wake::Offered))
            }
            Task::ServePutter(place) => {
                let putters = &mut stocks.stock(shared, place).putters;
                putters.is_notified = false;
                let first = putters.queue.first(|entry| self.table.is_waiting(entry))?;
                Some((first.owner, Wake::Retry))
            }
        }
    }

    /// Passes over the conditions again and again, until no process has gone on during a whole pass.
    #[inline(never)]
    fn next_with_condition(&mut self) -> Option<u32> {
        loop {
            while let Some(tested) = &mut self.running.tested
                && let Some(&entry) = self.conditions.get(*tested)
            {
                *tested += 1;
                if self.table.is_waiting(entry) {
                    return Some(entry.owner);
                }
            }
            self.conditions.retain(|&entry| self.table.is_waiting(entry));
            self.running.tested = (self.running.ticket_at_pass != self.tickets).then_some(0);
            self.running.tested?;
            self.running.ticket_at_pass = self.tickets;
        }
    }
}
