//! The scheduler as part of the state of a search.
//!
//! Slots, cancelled entries and the values of tickets tell how a state was reached, and not what will happen
//! in it, so they are left out. So are the tasks: between two transitions there are none, but for the start of
//! each process that has yet to run.

use std::vec::Vec;

use super::state::Scheduler;
use super::table::{LIMIT, LOST, NO_TICKET, Process, TICKET_STEP};
use crate::base::{Explorable, Serial, StateVector, Time};
use crate::modelling::process::data::{Entry, in_order};
use crate::modelling::process::facilities::{Resource, Stock};

impl<F: Explorable, T: Time> Scheduler<F, T> {
    pub(crate) fn describe(&self, state: &mut StateVector) {
        let mut alive =
            Vec::from_iter(self.table.slots().filter(|(_, process)| process.frame.is_some()));
        alive.sort_unstable_by_key(|(_, process)| process.number);
        state.list(alive, |(slot, process), state| self.describe_process(slot, process, state));

        state.list(
            in_order(self.timers.iter().filter(|&timer| self.table.is_waiting(timer))),
            |timer, state| {
                state.instant(T::from_key(timer.key));
                describe_order(timer.order, state);
            },
        );
        self.describe_waiting(self.conditions.iter().copied(), state);
        self.shifts.describe(state);
    }

    fn describe_process(&self, slot: u32, process: &Process<F>, state: &mut StateVector) {
        state.serial(Serial::Process, process.number.into());
        state.is_timer_stopped = process.ticket == NO_TICKET;
        (process.ticket == NO_TICKET).describe(state);
        describe_order(process.ticket, state);
        (&process.frame, process.one_unit()).describe(state);
        state.list(self.table.holdings_of(slot), |holding, state| {
            (holding.place, holding.units, holding.key, holding.preemption, holding.is_lost)
                .describe(state);
            state.serial(Serial::Shift, holding.shift.into());
            describe_order(holding.ticket, state);
        });
        let joiners = self.joiners_of.get(slot as usize).copied().flatten();
        self.describe_waiting(
            joiners.into_iter().flat_map(|joiners| self.joiners[joiners].iter()),
            state,
        );
    }

    pub(crate) fn describe_queues_of_resource(
        &self,
        resource: &Resource<T>,
        state: &mut StateVector,
    ) {
        let requests = resource.line.queue.iter().filter(|&entry| self.table.is_request(entry));
        state.list(in_order(requests), |request, state| {
            (request.key, request.owner & LOST).describe(state);
            describe_order(request.order, state);
        });
        let holders = resource.holders.iter().filter(|&entry| self.table.is_holder(entry));
        state.list(in_order(holders), |holder, state| describe_order(!holder.order, state));
    }

    pub(crate) fn describe_queues_of_stock(&self, stock: &Stock, state: &mut StateVector) {
        self.describe_waiting(stock.getters.queue.iter(), state);
        self.describe_waiting(stock.putters.queue.iter(), state);
        self.describe_waiting(stock.round.iter().flat_map(|round| &round.passed).copied(), state);
    }

    /// The ticket of an entry tells whose it is.
    fn describe_waiting(&self, entries: impl Iterator<Item = Entry>, state: &mut StateVector) {
        state.list(
            in_order(entries.filter(|&entry| self.table.is_waiting(entry))),
            |entry, state| {
                let key = entry.key;
                key.describe(state);
                describe_order(entry.order, state);
            },
        );
    }
}

fn describe_order(order: u64, state: &mut StateVector) {
    let flags = LIMIT | (TICKET_STEP - 1);
    (order & flags).describe(state);
    state.serial(Serial::Ticket, order & !flags);
}
