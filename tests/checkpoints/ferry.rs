//! A run with migrants in an outbox and on their way, with and without timers.

use devs_core::blocks::{Delay, Job, Source};
use devs_core::prelude::*;
use devs_core::random::{Fixed, Streams};
use devs_core::{Migrant, Outbox, Parallel};
use serde::{Deserialize, Serialize};

type Oven = Delay<Job, Fixed>;

coupled! {
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub(crate) struct Ferry {
        jobs: Source<Job, Fixed>,
        sailings: Source<Job, Fixed>,
        east: Pool<Oven>,
        quay: Outbox<Migrant<Oven>>,
        crossing: Delay<Migrant<Oven>, Fixed>,
        west: Pool<Oven>,
        #[param] oven: Oven,
    }
    couplings {
        jobs.out -> east[..].job;
        quay.out -> crossing.job;
    }
    structure {
        // This oven leaves before it has started.
        sailings.out => {
            let k = self.east.insert(self.oven.clone());
            self.quay.send(self.east.detach(k).unwrap());
        }
        sailings.out for k in Vec::from_iter(self.east.keys())
            if let Some(oven) = self.east.detach(k) => self.quay.send(oven);
        sailings.out => self.east.insert(self.oven.clone());
        crossing.out(oven) => self.west.attach(oven);
    }
}

/// The run just after the third sailing has been loaded, while the second is still at sea.
pub(crate) fn ferry() -> Result<Simulator<Ferry, Parallel>, devs_core::Error> {
    let stream = || Streams::new(1, 0).named("unused");
    let mut sim = Simulator::parallel(Ferry {
        jobs: Source::new(Fixed(1.5), stream()),
        sailings: Source::new(Fixed(4.0), stream()),
        east: Pool::new(),
        quay: Outbox::new(),
        crossing: Delay::new(Fixed(5.0), stream()),
        west: Pool::new(),
        oven: Delay::new(Fixed(20.0), stream()),
    })?;
    sim.run_while(|_, ferry| ferry.sailings.sent() < 3)?;
    Ok(sim)
}
