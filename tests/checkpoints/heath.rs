//! A run with messages in flight, to members and to a pool, and with the cells of a distributed space.

use devs_core::blocks::{Delay, Job, Source};
use devs_core::cells::{Change, DistributedSpace, Grid, Neighbours, Rule};
use devs_core::prelude::*;
use devs_core::random::{Fixed, Streams};
use devs_core::{Key, Link};
use serde::{Deserialize, Serialize};

/// It cancels its change when a neighbour gets there first.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Shy(f64);

impl Rule<1> for Shy {
    type State = Option<()>;

    fn next(
        &mut self,
        _: &Option<()>,
        around: Neighbours<'_, Option<()>, 1>,
    ) -> Change<Option<()>> {
        Change::inertial((around.count(&Some(())) == 0).then_some(()), self.0)
    }
}

coupled! {
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub(crate) struct Heath {
        space: DistributedSpace<Shy, 1>,
        jobs: Source<Job, Fixed>,
        huts: Pool<Delay<Job, Fixed>>,
        path: Link<Job, f64, Key>,
    }
    couplings { jobs.out -> huts[..].job via path; }
}

/// The run just after the first cell has changed, while its neighbour's retraction has yet to be sent.
pub(crate) fn heath() -> Result<Simulator<Heath>, devs_core::Error> {
    let stream = || Streams::new(1, 0).named("unused");
    let mut huts = Pool::new();
    huts.insert(Delay::new(Fixed(1.0), stream()));
    let mut sim = Simulator::parallel(Heath {
        space: DistributedSpace::new(Grid::moore([4]), 1.0, |[x]| {
            (Shy(2.0 + 3.0 * x as f64), None)
        }),
        jobs: Source::new(Fixed(0.75), stream()),
        huts,
        path: Link::new(2.5),
    })?;
    sim.run_while(|_, heath| heath.space[[0]].state().is_none())?;
    Ok(sim)
}
