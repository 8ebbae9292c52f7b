//! Houses, roads and shops, from blocks.

use devs_core::blocks::{Delay, Fifo, Job, Queue, Sink, Source, Station};
use devs_core::prelude::*;
use devs_core::random::rand_distr::{Exp, Uniform};
use devs_core::random::{Fixed, Stream};
use devs_core::stats::Tally;

/// A car knows when its trip began.
pub type Car = Job;

/// Says at the start how many places there are.
#[atomic]
#[outputs(room: usize)]
#[derive(Debug)]
enum Opening {
    #[ta(0)]
    #[output(room(*places))]
    #[internal(Open)]
    Closed {
        places: usize,
    },
    Open,
}

coupled! {
    /// Cars set out at random, and wait in the drive until the road has room.
    #[inputs(ready: usize)]
    #[outputs(out: Car)]
    #[derive(Debug)]
    pub struct House { generator: Source<Car, Exp<f64>>, drive: Queue<Car> }
    couplings {
        generator.out -> drive.job;
        self.ready -> drive.ready;
        drive.out -> self.out;
    }
}

impl House {
    /// A house that this many cars leave, one in 8 seconds on average.
    pub fn new(cars: u64, stream: Stream) -> Self {
        let gaps = Exp::new(1.0 / 8.0).expect("the rate is positive");
        Self { generator: Source::new(gaps, stream).limit(cars), drive: Queue::new(Fifo) }
    }

    /// How many have set out.
    pub fn started(&self) -> u64 {
        self.generator.sent()
    }

    /// How many are in the drive.
    pub fn cars(&self) -> usize {
        self.drive.waiting()
    }
}

coupled! {
    /// Cars drive to its end, and wait there until there is room ahead.
    #[inputs(car: Car, ready: usize)]
    #[outputs(out: Car, room: usize)]
    #[derive(Debug)]
    pub struct Road { opening: Opening, driving: Delay<Car, Uniform<f64>>, end: Queue<Car> }
    couplings {
        opening.room -> self.room;
        self.car -> driving.job;
        driving.out -> end.job;
        self.ready -> end.ready;
        end.out -> self.out;
        end.out(_) -> self.room(1);
    }
}

impl Road {
    /// How many cars fit on a road.
    pub const PLACES: usize = 12;

    /// An empty road that takes 8 to 12 seconds.
    pub fn new(stream: Stream) -> Self {
        let driving = Delay::new(Uniform::new(8.0, 12.0).expect("the range is not empty"), stream);
        Self { opening: Opening::Closed { places: Self::PLACES }, driving, end: Queue::new(Fifo) }
    }

    /// How many are on it.
    pub fn cars(&self) -> usize {
        self.driving.holding() + self.end.waiting()
    }
}

coupled! {
    /// Cars queue at a barrier, behind which their trips end.
    #[inputs(car: Car)]
    #[outputs(room: usize)]
    #[derive(Debug)]
    pub struct Commerce { opening: Opening, barrier: Station<Car, Fixed>, collector: Sink<Car> }
    couplings {
        opening.room -> self.room;
        self.car -> barrier.job;
        barrier.out -> collector.job;
        barrier.out(_) -> self.room(1);
    }
}

impl Commerce {
    /// A shop whose entrance holds three cars, and whose barrier takes 3 seconds.
    pub fn new(stream: Stream) -> Self {
        let barrier = Station::new(1, Fixed(3.0), stream);
        Self { opening: Opening::Closed { places: 3 }, barrier, collector: Sink::new() }
    }

    /// How many are in the entrance.
    pub fn cars(&self) -> usize {
        self.barrier.waiting() + self.barrier.busy().level() as usize
    }

    /// The times of the trips that have ended here.
    pub fn trips(&self) -> &Tally {
        self.collector.times()
    }
}
