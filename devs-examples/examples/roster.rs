//! Teaches the whole way from a log to a decision: the cheapest roster that answers 80% of calls in 20 seconds.

use devs_core::blocks::{Arrivals, Job, Workstation};
use devs_core::columns::{Cell, Cycle, Log};
use devs_core::fit::{Fits, Fitted};
use devs_core::prelude::*;
use devs_core::process::{Processes, Resource};
use devs_core::random::rand_distr::Exp;
use devs_core::random::{Rates, Streams};
use devs_core::study::{Precision, Study, at, factorial};

const LOG: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/help-desk.csv");
const HOUR: f64 = 3600.0;

coupled! {
    #[derive(Debug)]
    struct Desk { calls: Arrivals<Job, Rates>, agents: Processes<Workstation<Job, Fitted, Exp<f64>>> }
    couplings { calls.out -> agents.job; }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let log = Log::new(LOG).zone("Europe/Berlin");
    let rates = log.rates("opened", Cycle::HoursOfDay)?;
    let times = log.read(["handling time"], |[time]| time.unless_missing(Cell::duration))?;
    let fits = Fits::of(times.into_iter().flatten())?;
    let handling = fits.best()?.distribution;
    let patience = Exp::new(1.0 / 180.0)?;

    let desk = |early, late, streams: &Streams| {
        let hours = [(8.0, 0), (5.0, early), (5.0, late), (6.0, 0)];
        let shifts = Resource::roster(hours.map(|(hours, agents)| (hours * HOUR, agents)));
        let agents = Workstation::new(shifts, handling, streams.named("handling"))
            .patience(patience, streams.named("patience"))
            .service_target(20.0);
        let calls = Arrivals::new(rates.clone(), streams.named("calls"));
        Simulator::parallel(Desk { calls, agents: Processes::new(agents) })
    };
    let rosters = factorial!(early in 4..=7, late in 2..=5);
    let study = Study::new(rosters).precision("answered", Precision::Absolute(0.01), 200);
    let results = study.command_line().run(|roster, streams| {
        let mut day = desk(roster.early, roster.late, streams)?;
        day.run_until(24.0 * HOUR)?;
        Ok([("answered", day.model().agents.service_level())])
    })?;
    let is_enough =
        |roster: &&_| results.estimate(roster, "answered").is_some_and(|share| share.low() >= 0.8);
    let enough = results.scenarios().iter().filter(is_enough);
    let cheapest =
        *enough.min_by_key(|roster| roster.early + roster.late).ok_or("no roster is enough")?;
    println!("{fits}\n\n{results}\n\nThe cheapest roster that is enough has {cheapest}.");

    let days = Study::new([cheapest]).replications(200).run(|roster, streams| {
        let mut day = desk(roster.early, roster.late, streams)?;
        let mut measures = Vec::new();
        for hour in (32..=72).map(|quarter| f64::from(quarter) / 4.0) {
            day.run_until(hour * HOUR)?;
            let waiting = day.model().agents.servers().line().waiting();
            measures.push((at("waiting", hour), waiting as f64));
        }
        Ok(measures)
    })?;
    results.plot("answered", "roster", "roster-answered.svg")?;
    days.plot("waiting", "hour of the day", "roster-waiting.svg")?;
    Ok(fits.plot("roster-handling.svg")?)
}
