//! Event scheduling: what each kind of event does, and which events it schedules.

use std::collections::VecDeque;

use devs_core::prelude::*;
use devs_core::process::EventList;
use devs_core::random::Sampler;
use devs_core::random::rand_distr::Exp;
use devs_core::stats::Tally;

use super::day::{Closed, Day};

#[derive(Clone, Copy, Debug)]
enum Event {
    Arrival,
    Departure,
}

/// The bank with its future events.
#[derive(Clone, Debug)]
pub struct Bank {
    to_come: u64,
    gaps: Sampler<Exp<f64>>,
    services: Sampler<Exp<f64>>,
    /// When each of those in the bank arrived.
    line: VecDeque<f64>,
    events: EventList<Event>,
    /// The stays of those who have been served.
    pub stays: Tally,
    state: Scheduling,
}

#[atomic(impl Bank)]
#[implements(Closed)]
#[statistics(stays)]
#[derive(Clone, Debug)]
enum Scheduling {
    #[ta(left)]
    #[internal({
        match self.events.pop_due(clock.now()) {
            Some(Event::Arrival) => self.arrival(clock.now()),
            Some(Event::Departure) => self.departure(clock.now()),
            None => self.expect_customer(clock.now()),
        }
        Waiting { left: clock.until(self.events.next_time()) }
    })]
    Waiting { left: f64 },
}

impl Bank {
    fn arrival(&mut self, now: f64) {
        self.expect_customer(now);
        self.line.push_back(now);
        if self.line.len() == 1 {
            self.events.schedule(now + self.services.draw::<f64>(), Event::Departure);
        }
    }

    fn departure(&mut self, now: f64) {
        if let Some(arrived) = self.line.pop_front() {
            self.stays.record(now - arrived);
        }
        if !self.line.is_empty() {
            self.events.schedule(now + self.services.draw::<f64>(), Event::Departure);
        }
    }

    fn expect_customer(&mut self, now: f64) {
        if self.to_come > 0 {
            self.to_come -= 1;
            self.events.schedule(now + self.gaps.draw::<f64>(), Event::Arrival);
        }
    }
}

/// The bank before its first customer. Its first transition finds no event, and expects that customer.
pub fn bank(day: &Day) -> Bank {
    Bank {
        to_come: day.customers,
        gaps: day.gaps(),
        services: day.services(),
        line: VecDeque::new(),
        events: EventList::new(),
        stays: Tally::new(),
        state: Scheduling::Waiting { left: 0.0 },
    }
}
