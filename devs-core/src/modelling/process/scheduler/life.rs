//! How processes start and end, and what they do to each other.

use std::hint::cold_path;

use super::state::{Scheduler, Task, Wake};
use crate::base::Time;
use crate::modelling::process::data::{Frame, NONE, ProcessId, Queue};
use crate::modelling::process::facilities::Resources;

impl<F: Frame, T: Time> Scheduler<F, T> {
    /// Starts a process, which runs once this one waits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn start(&mut self, frame: F) -> ProcessId {
        self.check_progress();
        self.admit(frame)
    }

    /// Starts a process for the model itself, at its start or for an input.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn admit(&mut self, frame: F) -> ProcessId {
        let id = self.table.add(frame);
        if self.tasks.front().is_none() {
            self.tasks.push_back(Task::Start(id.slot));
        } else {
            self.start_later(id.slot);
        }
        id
    }

    #[cold]
    #[inline(never)]
    fn start_later(&mut self, slot: u32) {
        match self.tasks.back_mut() {
            Some(Task::StartMany(first, more)) if *first + *more + 1 == slot => *more += 1,
            _ => self.tasks.push_back(Task::StartMany(slot, 0)),
        }
    }

    /// Keeps the frame of the running process, which has stopped at a wait.
    #[inline]
    pub fn suspend(&mut self, slot: u32, frame: F) {
        self.table[slot].keep(frame);
    }

    /// The process that runs.
    #[inline]
    pub fn me(&self) -> ProcessId {
        self.table.id(self.running.slot)
    }

    /// Ends the wait of that process if it is `.interruptible()`, and returns whether it is.
    pub fn interrupt(&mut self, id: ProcessId) -> bool {
        let frame = self.table.get(id).and_then(|process| process.frame.as_ref());
        let is_interruptible = frame.is_some_and(|frame| frame.position().is_interruptible);
        if is_interruptible {
            self.tell(id, Wake::Interrupted);
        }
        is_interruptible
    }

    /// Ends that process where it waits, and returns whether it was alive.
    pub fn cancel(&mut self, id: ProcessId) -> bool {
        let is_alive = self.table.get(id).is_some();
        if is_alive {
            self.tell(id, Wake::Cancelled);
        }
        is_alive
    }

    /// The attempt of a `join`.
    pub fn join(&mut self, id: ProcessId) -> bool {
        if self.table.get(id).is_none() {
            return true;
        }
        if self.running.wake == Wake::Begun {
            let entry = self.entry(0, 0);
            let slot = id.slot as usize;
            if self.joiners_of.len() <= slot {
                self.joiners_of.resize(slot + 1, None);
            }
            let joiners =
                *self.joiners_of[slot].get_or_insert_with(|| self.joiners.reuse_or(Queue::new));
            self.joiners[joiners].push(entry, |entry| self.table.is_waiting(entry));
        }
        false
    }

    /// Gives back all that the process holds, and tells those who wait for its end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn end<R: Resources<Time = T>>(&mut self, shared: &mut R, slot: u32) {
        if self.table[slot].holdings != NONE || !self.joiners_of.is_empty() {
            cold_path();
            self.wind_up(shared, slot);
        }
        self.table.remove(slot);
        self.new_ticket();
    }

    /// Its slot stays taken, since the task that starts it is still to come.
    pub(super) fn end_before_start<R: Resources<Time = T>>(&mut self, shared: &mut R, slot: u32) {
        self.wind_up(shared, slot);
        self.new_ticket();
        self.table.mark_ended(slot);
    }

    #[inline(never)]
    fn wind_up<R: Resources<Time = T>>(&mut self, shared: &mut R, slot: u32) {
        while self.table.list_holdings(slot) != NONE {
            self.give_back(shared, self.table[slot].holdings, u32::MAX);
        }
        let Some(joiners) = self.joiners_of.get_mut(slot as usize).and_then(Option::take) else {
            return;
        };
        while let Some(entry) = self.joiners[joiners].first(|entry| self.table.is_waiting(entry)) {
            self.joiners[joiners].remove_first();
            self.tasks.push_back(Task::Join(self.table.id(entry.owner)));
        }
        self.joiners[joiners].clear();
        self.joiners.free(joiners);
    }
}
