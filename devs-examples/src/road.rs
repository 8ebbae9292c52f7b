//! Teaches dynamic structure: a road whose cars are models, which come and go.
//!
//! A radar at the middle of the road tells a patrol of each car, with the car's key. The patrol
//! pulls a fast one over some time later, unless it has left the road by then.

use devs_core::Key;
use devs_core::blocks::{Delay, Generate, Sink, Source, Timestamped};
use devs_core::prelude::*;
use devs_core::random::rand::RngExt;
use devs_core::random::rand_distr::Exp;
use devs_core::random::{Fixed, Stream, Streams};
use serde::{Deserialize, Serialize};

/// The metres before the radar, and those after it.
const HALF: f64 = 500.0;
/// In metres a second.
const SPEED_LIMIT: f64 = 25.0;
const SECONDS_TO_REACT: f64 = 17.0;

/// Someone who wants to use the road.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Driver {
    speed: f64,
    entered: f64,
}

impl Generate for Driver {
    fn generate(_: u64, entered: f64, stream: &mut Stream) -> Self {
        Self { speed: stream.random_range(18..=32).into(), entered }
    }
}

impl Timestamped for Driver {
    fn created(&self) -> f64 {
        self.entered
    }
}

/// One car.
#[atomic]
#[inputs(pull_over: ())]
#[outputs(passing: f64, leave: Driver)]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Car {
    /// Before the radar.
    #[ta(HALF / _0.speed)]
    #[output(passing(_0.speed))]
    #[internal(Departing(*_0))]
    Approaching(Driver),

    /// After it.
    #[ta(HALF / _0.speed)]
    #[output(leave(*_0))]
    #[internal(Gone)]
    #[external(pull_over => Stopped(*_0))]
    Departing(Driver),

    /// Getting a ticket.
    #[ta(120)]
    #[output(leave(*_0))]
    #[internal(Gone)]
    Stopped(Driver),

    /// About to be removed.
    Gone,
}

coupled! {
    /// The road.
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub struct Road {
        /// Where cars come from.
        pub gate: Source<Driver, Exp<f64>>,
        /// Those on the road.
        pub cars: Pool<Car>,
        /// Holds the key of a fast car until the police have reacted.
        pub patrol: Delay<Key, Fixed>,
        /// Measures the trips.
        pub exit: Sink<Driver>,
    }
    couplings {
        cars[k].passing(speed) -> patrol.job(k) if speed > SPEED_LIMIT;
        // Without the `if`, a message to a car that has left would be an error.
        patrol.out(k) -> cars[k].pull_over(()) if self.cars.contains(k);
        cars[_].leave -> exit.job;
    }
    structure {
        gate.out(driver) => self.cars.insert(Car::Approaching(driver));
        cars[k].leave(_) => self.cars.remove(k);
    }
}

impl Road {
    /// An empty road, on which a car comes every five seconds on average.
    pub fn new(streams: &Streams) -> Self {
        let gaps = Exp::new(0.2).expect("the rate is positive");
        Self {
            gate: Source::new(gaps, streams.named("gate")),
            cars: Pool::new(),
            patrol: Delay::new(Fixed(SECONDS_TO_REACT), streams.named("patrol")),
            exit: Sink::new(),
        }
    }
}
