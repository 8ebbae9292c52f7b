//! Every block, a pool, a cell space and a flattened model, in either time base.

use devs_core::blocks::{
    Delay, Dispatcher, Fifo, Job, Lifo, Queue, Random, Replay, RoundRobin, Router, Sink, Source,
    Station,
};
use devs_core::cells::{Change, Grid, Neighbours, Rule, Space};
use devs_core::prelude::*;
use devs_core::random::rand_distr::Uniform;
use devs_core::random::{Fixed, Streams};
use devs_core::stats::Histogram;
use devs_core::{Classic, Flat, flatten};
use serde::{Deserialize, Serialize};

/// Takes on the highest neighbour's state plus one, after a delay of its own.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Climb(u32);

impl<T: Time> Rule<2, T> for Climb {
    type State = Option<u32>;

    fn next(
        &mut self,
        _: &Option<u32>,
        around: Neighbours<'_, Option<u32>>,
    ) -> Change<Option<u32>, T> {
        Change::transport(
            around.iter().flatten().max().map(|most| most + 1),
            T::from_f64(self.0.into()),
        )
    }
}

coupled! {
    #[time(T)]
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub(crate) struct Works<T: Time> {
        source: Source<Job, Uniform<f64>, T>,
        replay: Replay<Job, T>,
        turns: Router<Job, RoundRobin, T>,
        chance: Router<Job, Random, T>,
        queue: Queue<Job, Lifo, T>,
        station: Flat<Station<Job, Uniform<f64>, Fifo, T>, Classic>,
        belts: Pool<Delay<Job, Fixed, T>>,
        clerk: Dispatcher<Job, Fifo, T>,
        sink: Sink<Job, T>,
        hill: Option<Box<Space<Climb, 2, T>>>,
        #[param] belt: Delay<Job, Fixed, T>,
        #[param] ids: Histogram,
        #[param] streams: Streams,
    }
    couplings {
        source.out -> turns.job;
        replay.out -> station.job;
        turns.out((k, job)) -> queue.job(job) if k == 0;
        turns.out((k, job)) -> chance.job(job) if k == 1;
        chance.out((k, job)) -> station.job(job) if k == 0;
        chance.out((k, job)) -> belts[..].job(job) if k == 1;
        queue.out -> station.job;
        station.out(_) -> queue.ready(1);
        station.out -> sink.job;
        belts[_].out -> clerk.job;
        replay.out(_) -> clerk.ready(0);
        clerk.out((_, job)) -> sink.job(job);
    }
    structure {
        station.overflow => self.belts.insert(self.belt.clone());
        belts[k].out(job) => { self.belts.remove(k); self.ids.record(job.id as f64); }
    }
}

/// Its distributions need no logarithm, whose last bit may differ between platforms.
pub(crate) fn works<T: Time>() -> Works<T> {
    let streams = Streams::new(1, 0);
    let between = |low, high| Uniform::new(low, high).unwrap();
    let station = Station::new(2, between(10.0, 30.0), streams.named("station")).capacity(2);
    let hill = Space::new(Grid::hexagonal([2, 2]), |[x, y]| {
        (Climb(40 + 7 * x as u32), (x + y == 0).then_some(0))
    });
    Works {
        source: Source::new(between(1.0, 5.0), streams.named("source")).limit(500),
        replay: Replay::new((0..30).map(|id| (T::from_f64(9.0 * id as f64), Job::new(id, 0.0)))),
        turns: Router::new(RoundRobin::new(2)),
        chance: Router::new(Random::new([3.0, 1.0], streams.named("chance"))),
        queue: Queue::new(Lifo).capacity(5).ready(1),
        station: flatten(station, Classic).unwrap(),
        belts: Pool::new(),
        clerk: Dispatcher::new(2, Fifo),
        sink: Sink::new(),
        hill: Some(Box::new(hill)),
        belt: Delay::new(Fixed(12.0), streams.named("belt")),
        ids: Histogram::new(0.0..100.0, 4),
        streams,
    }
}
