//! A run in which every block passes through each of its states, and cells have changes on their way.

use devs_core::blocks::{
    Delay, Dispatcher, Fifo, Job, Lifo, Queue, RoundRobin, Router, Source, Station,
};
use devs_core::cells::{Change, Grid, Neighbours, Rule, Space};
use devs_core::prelude::*;
use devs_core::random::rand_distr::Uniform;
use devs_core::random::{Fixed, Streams};
use devs_core::{Flat, Key, Parallel, flatten};
use serde::{Deserialize, Serialize};

type Belt = Delay<Job, Uniform<f64>>;

/// Takes on the highest neighbour's state plus one.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Follow {
    delay: f64,
    is_inertial: bool,
}

impl Rule for Follow {
    type State = u32;

    fn next(&mut self, _: &u32, around: Neighbours<'_, u32>) -> Change<u32> {
        let state = around.iter().max().map_or(0, |most| most + 1);
        if self.is_inertial {
            Change::inertial(state, self.delay)
        } else {
            Change::transport(state, self.delay)
        }
    }
}

coupled! {
    #[inputs(job: Job)]
    #[outputs(out: Job)]
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub(crate) struct Lane { first: Belt, second: Belt }
    couplings {
        self.job -> first.job;
        first.out -> second.job;
        second.out -> self.out;
    }
}

coupled! {
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub(crate) struct Shop {
        doors: Vec<Source<Job, Fixed>>,
        turns: Router<Job, RoundRobin>,
        queue: Queue<Job, Fifo>,
        clerk: Dispatcher<Job, Lifo>,
        stations: Vec<Station<Job, Uniform<f64>, Lifo>>,
        lane: Flat<Lane, Parallel>,
        belts: Pool<Belt>,
        spaces: Vec<Space<Follow>>,
        #[param] belt: Belt,
        #[param] keys: Vec<Key>,
    }
    couplings {
        doors[_].out -> turns.job;
        doors[_].out -> stations[0].job;
        turns.out((k, job)) -> queue.job(job) if k == 0;
        turns.out((k, job)) -> clerk.job(job) if k == 1;
        turns.out((k, job)) -> belts[..].job(job) if k == 2;
        queue.out -> lane.job;
        clerk.out((_, job)) -> lane.job(job);
        lane.out(_) -> queue.ready(1);
        stations[k].out(job) -> clerk.ready(k) if job.id % 2 == 0;
    }
    structure {
        stations[_].out => self.keys.push(self.belts.insert(self.belt.clone()));
        belts[k].out(job) if job.id % 2 == 0 => self.belts.remove(k);
    }
}

/// Its distributions need no logarithm, whose last bit may differ between platforms.
pub(crate) fn shop() -> Shop {
    let streams = Streams::new(2, 0);
    let between = |low, high| Uniform::new(low, high).unwrap();
    let belt = |name| Delay::new(between(2.0, 14.0), streams.named(name));
    let door = |gap, jobs| Source::new(Fixed(gap), streams.named("door")).limit(jobs);
    let station = Station::with_order(3, between(4.0, 12.0), streams.named("station"), Lifo);
    let space = |grid| {
        Space::new(grid, |[x, y]| {
            (Follow { delay: (4 + 5 * x + 3 * y) as f64, is_inertial: x == 2 }, x as u32)
        })
    };
    Shop {
        doors: vec![door(1.0, 1000), door(2.0, 3), door(60.0, 1000)],
        turns: Router::new(RoundRobin::new(3)),
        queue: Queue::new(Fifo).capacity(3).ready(1),
        clerk: Dispatcher::new(2, Lifo).capacity(3),
        stations: vec![station.clone().capacity(3), station],
        lane: flatten(Lane { first: belt("first"), second: belt("second") }, Parallel).unwrap(),
        belts: Pool::new(),
        spaces: vec![
            space(Grid::moore([2, 2]).wrapped()),
            space(Grid::von_neumann([3, 1]).radius(2)),
        ],
        belt: belt("belt"),
        keys: Vec::new(),
    }
}
