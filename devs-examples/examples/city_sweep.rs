//! Teaches a sweep and a paired comparison: trip time against the timing of a light.

use devs_core::prelude::*;
use devs_core::study::{Study, StudyError};
use devs_examples::city::{City, Plan, Timing};

fn main() -> Result<(), StudyError> {
    let greens = [4.0, 8.0, 12.0, 16.0, 24.0, 32.0, 48.0, 64.0];
    let results = Study::new(greens).replications(20).run(|&green, streams| {
        let plan = Plan { rows: 1, columns: 1, timing: Timing { green }, cars: u64::MAX };
        let mut sim = Simulator::parallel(City::new(plan, streams))?;
        sim.run_until(600.0)?;
        sim.discard_warm_up()?;
        sim.run_until(4200.0)?;
        Ok([("trip time", sim.model().trips().1)])
    })?;
    println!("{results}");
    if let Some(longer) = results.difference(&32.0, &16.0, "trip time") {
        println!("With 32 seconds of green a trip takes {longer} seconds longer than with 16.");
    }
    results.plot("trip time", "seconds of green", "city_sweep.svg")
}
