//! Ready-made parts, coupled.

use devs_core::blocks::{Job, Sink, Source, Station};
use devs_core::prelude::*;
use devs_core::random::rand_distr::Exp;

use super::day::{Closed, Day};

coupled! {
    /// A source, a station and a sink.
    #[implements(Closed)]
    #[derive(Clone, Debug)]
    pub struct Bank {
        door: Source<Job, Exp<f64>>,
        teller: Station<Job, Exp<f64>>,
        /// It measures the stays.
        pub exit: Sink<Job>,
    }
    couplings {
        door.out -> teller.job;
        teller.out -> exit.job;
    }
}

/// The bank before its first customer.
pub fn bank(day: &Day) -> Bank {
    Bank {
        door: Source::new(day.gap, day.streams.named("gaps")).limit(day.customers),
        teller: Station::new(1, day.service, day.streams.named("services")),
        exit: Sink::new(),
    }
}
