//! The DEVS tuple itself: the states of a door and of a teller, and the transitions between them.

use std::collections::VecDeque;

use devs_core::prelude::*;
use devs_core::random::Sampler;
use devs_core::random::rand_distr::Exp;
use devs_core::stats::Tally;

use super::day::{Closed, Day};

#[derive(Clone, Debug)]
struct Door {
    to_come: u64,
    gaps: Sampler<Exp<f64>>,
    state: Admitting,
}

#[atomic(impl Door)]
#[outputs(customer: ())]
#[derive(Clone, Debug)]
enum Admitting {
    #[ta(gap)]
    #[output(customer)]
    #[internal(self.next())]
    Open {
        gap: f64,
    },

    Shut,
}

impl Door {
    fn next(&mut self) -> Admitting {
        if self.to_come == 0 {
            return Admitting::Shut;
        }
        self.to_come -= 1;
        Admitting::Open { gap: self.gaps.draw() }
    }
}

#[derive(Clone, Debug)]
struct Teller {
    services: Sampler<Exp<f64>>,
    /// When each of those who wait arrived.
    line: VecDeque<f64>,
    stays: Tally,
    state: Serving,
}

#[atomic(impl Teller)]
#[inputs(customer: ())]
#[statistics(stays)]
#[derive(Clone, Debug)]
enum Serving {
    #[external(customer => Busy { arrived: clock.now(), service: self.services.draw() })]
    Idle,

    #[ta(service)]
    #[external(customer => { self.line.push_back(clock.now()); continue })]
    #[internal({
        self.stays.record(clock.now() - *arrived);
        match self.line.pop_front() {
            Some(arrived) => Busy { arrived, service: self.services.draw() },
            None => Idle,
        }
    })]
    Busy { arrived: f64, service: f64 },
}

coupled! {
    /// The door and the teller.
    #[implements(Closed)]
    #[derive(Clone, Debug)]
    pub struct Bank { door: Door, teller: Teller }
    couplings { door.customer -> teller.customer; }
}

impl Bank {
    /// The stays of those who have been served.
    pub fn stays(&self) -> &Tally {
        &self.teller.stays
    }
}

/// The bank before its first customer.
pub fn bank(day: &Day) -> Bank {
    let mut door = Door { to_come: day.customers, gaps: day.gaps(), state: Admitting::Shut };
    door.state = door.next();
    let teller = Teller {
        services: day.services(),
        line: VecDeque::new(),
        stays: Tally::new(),
        state: Serving::Idle,
    };
    Bank { door, teller }
}
