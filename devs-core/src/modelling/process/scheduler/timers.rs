//! The waits for a time: `hold`, `after` and `.within`.

use std::hint::cold_path;

use super::state::{Scheduler, Wake};
use super::table::{LIMIT, NO_TICKET, TICKET_STEP};
use crate::base::{AnyTime, ErrorKind, Explorable, StateVector, Time};
use crate::modelling::process::data::Entry;

/// The index of the timer of a `.within`, above that of any wait in a `first`.
const WITHIN: u8 = TICKET_STEP as u8 - 1;

/// What a process remembers of its `hold`. While that stands still, the process has no ticket.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Hold<T> {
    duration: T,
    /// When it ends or, while it stands still, how much of it is left.
    end: T,
}

impl<F, T: Time> Scheduler<F, T> {
    /// Begins a `hold`, which takes the place of `begin_wait` too. It is never over at once.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn begin_hold(&mut self, slot: u32, duration: T) -> Hold<T> {
        let end = self.end_of(duration, "hold");
        if self.table.has_lost(slot) && duration > T::ZERO {
            return self.stand_still(duration, duration);
        }
        self.set_hold_timer(slot, end);
        Hold { duration, end }
    }

    /// The attempt of a `hold`.
    #[inline]
    pub fn is_hold_over(&self) -> bool {
        let is_over = self.running.wake == Wake::HoldOver;
        if !is_over {
            cold_path();
        }
        is_over
    }

    /// What is left of a `hold`.
    pub fn remaining(&self, hold: Hold<T>) -> T {
        if self.stands_still() { hold.end } else { hold.end.since(self.now) }
    }

    /// Stops a hold when its process has lost units, and lets it go on when it has them all.
    #[cold]
    #[inline(never)]
    pub fn follow_holdings(&mut self, hold: Hold<T>) -> Hold<T> {
        let remaining = self.remaining(hold);
        // Work that is done in this very instant is done.
        if remaining == T::ZERO {
            return hold;
        }
        if self.table.has_lost(self.running.slot) {
            let is_reset = self.running.wake == Wake::Reset;
            return self
                .stand_still(hold.duration, if is_reset { hold.duration } else { remaining });
        }
        if !self.stands_still() {
            return hold;
        }
        let end = self.end_of(remaining, "hold");
        self.set_hold_timer(self.running.slot, end);
        Hold { end, ..hold }
    }

    fn stand_still(&mut self, duration: T, remaining: T) -> Hold<T> {
        self.table[self.running.slot].ticket = NO_TICKET;
        self.new_ticket();
        Hold { duration, end: remaining }
    }

    fn stands_still(&self) -> bool {
        self.table[self.running.slot].ticket == NO_TICKET
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn set_hold_timer(&mut self, slot: u32, end: T) {
        let ticket = self.new_ticket();
        self.table[slot].ticket = ticket;
        self.set_timer(slot, end, ticket);
    }

    /// Begins the `after` with this index.
    #[inline]
    pub fn begin_after(&mut self, index: u8, duration: T) {
        let end = self.end_of(duration, "after");
        self.set_limit(end, index);
    }

    /// The attempt of the `after` with this index.
    #[inline]
    pub fn is_after(&self, index: u8) -> bool {
        self.running.wake == Wake::After && self.running.index == index
    }

    /// Gives the wait that has just begun a time limit.
    #[inline]
    pub fn within(&mut self, duration: T) {
        let end = self.end_of(duration, "within");
        self.set_limit(end, WITHIN);
    }

    fn set_limit(&mut self, end: T, index: u8) {
        if end < T::INFINITY {
            self.is_plain = false;
            self.set_timer(self.running.slot, end, LIMIT | self.tickets | u64::from(index));
        }
    }

    #[inline]
    pub(super) fn wake_by(&mut self, timer: Entry) -> Wake {
        if timer.order & LIMIT == 0 {
            return Wake::HoldOver;
        }
        self.running.index = (timer.order % TICKET_STEP) as u8;
        if self.running.index == WITHIN { Wake::TimedOut } else { Wake::After }
    }

    #[inline]
    fn end_of(&mut self, duration: T, word: &str) -> T {
        self.now.deadline_after(duration).unwrap_or_else(|| self.refuse_time(duration, word))
    }

    #[cold]
    #[inline(never)]
    fn refuse_time(&mut self, duration: T, word: &str) -> T {
        let shown: AnyTime = duration.into();
        if duration >= T::ZERO {
            let does = format_args!("asks for `{word}({shown})`, which ends past the largest time");
            self.refuse(ErrorKind::TimeOverflow, does);
        } else {
            let does = format_args!(
                "asks for `{word}({shown})`, but a time is zero, positive or infinite"
            );
            self.refuse(ErrorKind::InvalidTimeAdvance, does);
        }
        T::INFINITY
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn set_timer(&mut self, owner: u32, end: T, order: u64) {
        let entry = Entry { key: end.key(), order, owner };
        self.timers.push(entry, |entry| self.table.is_waiting(entry));
    }
}

impl<T: Time> Explorable for Hold<T> {
    fn describe(&self, state: &mut StateVector) {
        // While it goes on, its end is that of the scheduler's timer.
        (self.duration.key(), state.is_timer_stopped.then_some(self.end.key())).describe(state);
    }
}
