//! A model with each block, distribution and statistic of an analysis from a log.

use devs_core::blocks::{
    Arrivals, Batcher, Breakdowns, Generated, Job, Lifo, Records, Splitter, Workstation,
};
use devs_core::fit::Fitted;
use devs_core::prelude::*;
use devs_core::process::{Processes, Resource};
use devs_core::random::{Empirical, Fixed, Rates, Streams, Truncated};
use devs_core::stats::{BatchMeans, Grouped, Share};
use serde::{Deserialize, Serialize};

/// The samples are from after this many steps.
pub(crate) const STEPS: [usize; 4] = [0, 121, 202, 303];

coupled! {
    #[time(Ticks)]
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub(crate) struct Office {
        door: Arrivals<Job, Rates, Generated, Ticks>,
        batcher: Batcher<Job, Ticks>,
        splitter: Splitter<Job, Ticks>,
        front: Processes<Workstation<Job, Truncated<Fitted>, Empirical, Lifo, Ticks>>,
        back: Processes<Workstation<Job, Fixed, Fixed, devs_core::blocks::Fifo, Ticks>>,
        wear: Breakdowns<Fixed, Fixed, Ticks>,
        records: Records<Job, Ticks>,
        #[param]
        figures: (Grouped<(String, u8), Share>, BatchMeans, Vec<Fitted>),
    }
    couplings {
        door.out -> batcher.job;
        batcher.out -> splitter.batch;
        splitter.out -> front.job;
        front.out -> back.job;
        back.freed -> front.ready;
        wear.fail -> front.fail;
        wear.repair -> front.repair;
        front.record -> records.record;
    }
}

pub(crate) fn office() -> Office {
    let streams = Streams::new(1, 0);
    let service = Truncated::new(Fitted::Uniform { low: 0.0, high: 12.0 }, 2.0..).unwrap();
    let patience = Empirical::new([3.0, 9.0, 20.0]).unwrap().interpolated();
    let shifts = Resource::roster([(Ticks(30), 2), (Ticks(10), 1)]);
    let front = Workstation::new(shifts, service, streams.named("service"))
        .patience(patience, streams.named("patience"))
        .order(Lifo)
        .capacity(3)
        .blocking(1);
    let mut shares = Grouped::new(Share::at_or_below(20.0));
    shares.group(("urgent".to_string(), 9)).record(12.0);
    let families = vec![
        Fitted::Exponential { mean: 1.0 },
        Fitted::Gamma { shape: 1.0, scale: 2.0 },
        Fitted::Weibull { shape: 1.0, scale: 2.0 },
        Fitted::LogNormal { mu: 1.0, sigma: 2.0 },
        Fitted::Normal { mean: 1.0, std_dev: 2.0 },
        Fitted::Triangular { low: 1.0, mode: 2.0, high: 3.0 },
    ];
    Office {
        door: Arrivals::new(Rates::new([(20.0, 0.6), (20.0, 0.1)]), streams.named("door"))
            .limit(1000),
        batcher: Batcher::new(3).within(Ticks(4)),
        splitter: Splitter::new(),
        front: Processes::new(front),
        back: Processes::new(Workstation::new(Resource::new(1), Fixed(5.0), streams.named("back"))),
        wear: Breakdowns::new(Fixed(17.0), Fixed(6.0), streams.named("wear")),
        records: Records::new(),
        figures: (shares, (0..37).map(f64::from).collect(), families),
    }
}
