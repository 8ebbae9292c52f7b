//! Teaches validation: M/M/c queues, built from blocks, against their closed forms.
//!
//! ```text
//! source --> station --out--> sink
//!               +--overflow--> (lost)
//! ```

use std::error::Error;
use std::fmt;

use devs_core::blocks::{Job, Sink, Source, Station};
use devs_core::prelude::*;
use devs_core::random::Streams;
use devs_core::random::rand_distr::Exp;

coupled! {
    /// Poisson arrivals at exponential servers.
    #[derive(Debug)]
    struct Shop { source: Source<Job, Exp<f64>>, station: Station<Job, Exp<f64>>, sink: Sink<Job> }
    couplings {
        source.out -> station.job;
        station.out -> sink.job;
    }
}

/// A queue whose mean service time is 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scenario {
    /// The arrivals in a unit of time.
    pub rate: f64,
    /// How many serve.
    pub servers: usize,
    /// How many can wait, if there is a limit.
    pub buffer: Option<usize>,
}

/// M/M/1, M/M/3, and M/M/3 with room for four to wait.
pub const SCENARIOS: [Scenario; 3] = [
    Scenario { rate: 0.5, servers: 1, buffer: None },
    Scenario { rate: 2.0, servers: 3, buffer: None },
    Scenario { rate: 3.0, servers: 3, buffer: Some(4) },
];

/// The means of the steady state, each with its name.
pub type Measures = [(&'static str, f64); 5];

fn named([wait, time, length, utilization, lost]: [f64; 5]) -> Measures {
    [
        ("wait", wait),
        ("time", time),
        ("length", length),
        ("utilization", utilization),
        ("lost", lost),
    ]
}

impl Scenario {
    /// One replication, which measures for `length` after a warm-up.
    ///
    /// # Errors
    ///
    /// If the rate is negative.
    pub fn simulate(&self, streams: &Streams, length: f64) -> Result<Measures, Box<dyn Error>> {
        const WARM_UP: f64 = 40.0;
        let source = Source::new(Exp::new(self.rate)?, streams.named("arrivals"));
        let station = Station::new(self.servers, Exp::new(1.0)?, streams.named("service"));
        let station = station.capacity(self.buffer.unwrap_or(usize::MAX));
        let mut sim = Simulator::parallel(Shop { source, station, sink: Sink::new() })?;
        sim.run_until(WARM_UP)?;
        sim.discard_warm_up()?;
        sim.run_until(WARM_UP + length)?;
        let Shop { station, sink, .. } = sim.model();
        let now = sim.now();
        let wait = station.waits().mean();
        let time = sink.times().mean();
        let waiting = station.length().mean(now);
        Ok(named([
            wait,
            time,
            waiting,
            station.utilization(now),
            station.overflowed() as f64 / length,
        ]))
    }

    /// The measures that follow from the balance equations of the birth-death chain, and Little's law.
    pub fn closed_form(&self) -> Measures {
        // Without a limit, the states past this one weigh less than a rounding error.
        let fullest = self.servers + self.buffer.unwrap_or(2000);
        let weights = (1..=fullest).scan(1.0, |weight, jobs| {
            *weight *= self.rate / jobs.min(self.servers) as f64;
            Some(*weight)
        });
        let weights = Vec::from_iter([1.0].into_iter().chain(weights));
        let chance = |jobs: usize| weights[jobs] / weights.iter().sum::<f64>();
        let length =
            (self.servers..=fullest).map(|jobs| (jobs - self.servers) as f64 * chance(jobs)).sum();
        let lost = if self.buffer.is_some() { self.rate * chance(fullest) } else { 0.0 };
        let served = self.rate - lost;
        named([length / served, length / served + 1.0, length, served / self.servers as f64, lost])
    }
}

/// Kendall's notation.
impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "M/M/{}", self.servers)?;
        self.buffer.map_or(Ok(()), |buffer| write!(f, "/{}", self.servers + buffer))
    }
}
