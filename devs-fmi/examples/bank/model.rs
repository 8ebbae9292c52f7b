//! A bank whose number of tellers is set from outside.

use std::error::Error;

use devs_core::blocks::{Job, Sink, Source, Workstation};
use devs_core::prelude::*;
use devs_core::process::{Processes, Resource};
use devs_core::random::Streams;
use devs_core::random::rand_distr::Exp;

pub(crate) struct Parameters {
    pub arrival_rate: f64,
    pub seed: u64,
}

coupled! {
    #[inputs(tellers: usize)]
    #[outputs(served: Job)]
    #[derive(Debug)]
    pub(crate) struct Bank {
        door: Source<Job, Exp<f64>>,
        counter: Processes<Workstation<Job, Exp<f64>>>,
        pub exit: Sink<Job>,
    }

    couplings {
        self.tellers -> counter.servers;
        door.out -> counter.job;
        counter.out -> exit.job;
        counter.out -> self.served;
    }
}

impl Bank {
    pub(crate) fn new(parameters: &Parameters) -> Result<Self, Box<dyn Error>> {
        let streams = Streams::new(parameters.seed, 0);
        Ok(Self {
            door: Source::new(Exp::new(parameters.arrival_rate)?, streams.named("arrivals")),
            counter: Processes::new(Workstation::new(
                Resource::new(1),
                Exp::new(1.0)?,
                streams.named("service"),
            )),
            exit: Sink::new(),
        })
    }
}
