//! What every wait begins and ends with, and the wait for a condition.

use super::state::{Scheduler, Wake};
use super::table::TICKET_STEP;
use crate::base::{ErrorKind, Time};
use crate::modelling::process::data::{Priority, Reason, Unfinished};

/// How many waits may begin in one transition before it is taken for an endless loop.
const MOST_WAITS: u64 = 10_000_000;

/// How many more may for each process that the model has had at once.
const MOST_WAITS_EACH: u64 = 100;

impl<F, T: Time> Scheduler<F, T> {
    /// Begins a wait, which cancels all that is left of the one before.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn begin_wait(&mut self, slot: u32) {
        self.check_progress();
        self.running.wake = Wake::Begun;
        self.table[slot].ticket = self.new_ticket();
    }

    /// Each wait and each end of a process takes a ticket, so the tickets tell an endless loop.
    #[inline]
    pub(super) fn check_progress(&mut self) {
        if self.tickets > self.running.check_at {
            self.refuse_if_endless();
        }
    }

    #[cold]
    #[inline(never)]
    fn refuse_if_endless(&mut self) {
        let most = MOST_WAITS + MOST_WAITS_EACH * self.table.slots().len() as u64;
        self.running.check_at = self.running.first_ticket + most * TICKET_STEP;
        if self.tickets <= self.running.check_at {
            return;
        }
        let does = format_args!(
            "is one of those that pass wait after wait in this instant, without end; \
             a loop needs a wait that lets time pass"
        );
        self.refuse(ErrorKind::ZeroDelayLoop, does);
    }

    /// Whether a process has done what ends the run.
    #[inline]
    pub fn has_failed(&self) -> bool {
        self.fault.is_some()
    }

    /// Whether the wait ends without being met.
    #[inline]
    pub fn is_cut_short(&self) -> bool {
        use Wake::{Cancelled, Interrupted, Preempted, TimedOut};
        matches!(self.running.wake, TimedOut | Interrupted | Preempted | Cancelled)
    }

    /// What a wait gives that is cut short. There is nothing if the process ends.
    #[inline]
    pub fn unfinished<I>(&self, remaining: T, item: I) -> Option<Unfinished<T, I>> {
        let reason = match self.running.wake {
            Wake::TimedOut => Reason::TimedOut,
            Wake::Interrupted => Reason::Interrupted,
            Wake::Preempted => Reason::Preempted,
            _ => return None,
        };
        Some(Unfinished { reason, remaining, item })
    }

    /// The attempt of an `until`.
    #[inline]
    pub fn until(&mut self, holds: bool) -> bool {
        if !holds && self.running.wake == Wake::Begun {
            self.is_plain = false;
            self.conditions.push(self.entry(0, 0));
        }
        holds
    }

    /// A key that sorts as the priority does.
    #[inline]
    pub fn priority(&mut self, priority: impl Priority) -> i64 {
        // The sum makes 0.0 of -0.0.
        let level = priority.level() + 0.0;
        if level.is_nan() {
            self.refuse(ErrorKind::InvalidRequest, format_args!("asks with a priority of NaN"));
        }
        let bits = level.to_bits().cast_signed();
        if bits < 0 { bits ^ i64::MAX } else { bits }
    }

    /// Reports a local that a checkpoint holds with another type than the code gives it.
    #[cold]
    pub fn refuse_local(&mut self, local: &str) {
        let does = format_args!("was saved when its local `{local}` had another type");
        self.refuse(ErrorKind::ShapeChanged, does);
    }
}
