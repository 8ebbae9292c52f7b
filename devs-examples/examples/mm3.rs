//! Teaches a whole study, from model to plot: the mean wait in an M/M/3 queue as arrivals quicken.

use devs_core::blocks::{Job, Source, Station};
use devs_core::prelude::*;
use devs_core::random::rand_distr::Exp;
use devs_core::study::Study;

coupled! {
    #[derive(Debug)]
    struct Bank { door: Source<Job, Exp<f64>>, tellers: Station<Job, Exp<f64>> }
    couplings { door.out -> tellers.job; }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let study =
        Study::new([1.0, 1.5, 2.0, 2.25, 2.5]).replications(20).csv("mm3.csv").command_line();
    let results = study.run(|&rate, streams| {
        let door = Source::new(Exp::new(rate)?, streams.named("arrivals"));
        let tellers = Station::new(3, Exp::new(1.0)?, streams.named("service"));
        let mut sim = Simulator::parallel(Bank { door, tellers })?;
        sim.run_until(200.0)?;
        sim.discard_warm_up()?;
        sim.run_until(2200.0)?;
        let tellers = &sim.model().tellers;
        Ok([("wait", tellers.waits().mean()), ("utilization", tellers.utilization(sim.now()))])
    })?;
    println!("{results}");
    Ok(results.plot("wait", "arrivals per service time", "mm3.svg")?)
}
