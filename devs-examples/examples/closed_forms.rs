//! Teaches validation, and stopping at a precision: queues against theory. See `src/markovian.rs`.

use devs_core::study::{Precision, Study, StudyError};
use devs_examples::markovian::SCENARIOS;

fn main() -> Result<(), StudyError> {
    let study = Study::new(SCENARIOS).precision("wait", Precision::Relative(0.03), 1000);
    println!("{}\n", study.run(|scenario, streams| scenario.simulate(streams, 2000.0))?);
    for scenario in SCENARIOS {
        let exact = scenario.closed_form().map(|(name, value)| format!("{name} {value:.4}"));
        println!("{scenario} in theory: {}", exact.join(", "));
    }
    Ok(())
}
