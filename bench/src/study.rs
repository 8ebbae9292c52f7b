//! What a second core gains in a study of many short replications.

use std::time::Instant;

use anyhow::ensure;
use devs_core::study::Study;
use devs_examples::markovian::SCENARIOS;

use crate::table;

const REPLICATIONS: u64 = 2000;
const ROUNDS: u32 = 7;

pub fn report() -> anyhow::Result<()> {
    let mut best = [f64::INFINITY; 2];
    for _ in 0..ROUNDS {
        let mut results = Vec::new();
        for (threads, best) in (1..).zip(&mut best) {
            let study = Study::new(SCENARIOS).replications(REPLICATIONS);
            let start = Instant::now();
            results.push(
                study
                    .threads(threads)
                    .run(|scenario, streams| scenario.simulate(streams, 200.0))?,
            );
            *best = best.min(start.elapsed().as_secs_f64());
        }
        ensure!(
            results[0] == results[1] && results[0].failures().is_empty(),
            "the results differ, or have failures"
        );
    }
    let replications = REPLICATIONS * SCENARIOS.len() as u64;
    let mut rows = table(&["Replications", "µs each on one core", "Speed-up on two"]);
    rows.add_row([
        replications.to_string(),
        format!("{:.0}", best[0] * 1e6 / replications as f64),
        format!("{:.2}", best[0] / best[1]),
    ]);
    println!("{rows}");
    Ok(())
}
