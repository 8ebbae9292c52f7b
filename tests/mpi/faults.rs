//! Goes wrong in one process of an MPI job, in the way that its argument names. `.ci/mpi-faults` runs it.

mod split;

use std::error::Error;
use std::thread;

use devs_core::study::{Cluster, Study, StudyError};

/// Runs a study in which each scenario measures itself.
fn run(study: Study<u32>, cluster: &Cluster) -> Result<(), StudyError> {
    let results = study.run_on(cluster, |&scenario, _| Ok([("x", f64::from(scenario))]))?;
    for scenario in results.scenarios() {
        assert_eq!(results.values(scenario, "x").len(), 10);
        assert_eq!(results.estimate(scenario, "x").unwrap().mean, f64::from(*scenario));
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let fault = std::env::args().nth(1).ok_or("name a fault")?;
    let cluster = Cluster::join()?;
    if let Some(fault) = fault.strip_prefix("split-") {
        return Ok(split::run(fault, &cluster)?);
    }
    let study = || Study::new([1, 2]);
    run(study(), &cluster)?;
    let second = match (fault.as_str(), cluster.is_first()) {
        ("error-in-first", true) | ("error", false) => return Err("the input is missing".into()),
        ("panic", false) => panic!("the input is damaged"),
        ("early-end", false) => return Ok(()),
        ("order", false) => Study::new([2, 1]),
        ("seed", false) => study().seed(2),
        ("replications", false) => study().replications(11),
        ("invalid-plan", false) => study().threads(0),
        ("study-in-study", _) => {
            let results = study().run_on(&cluster, |_, _| {
                run(study(), &cluster)?;
                Ok([("x", 0.0)])
            })?;
            return Err(results.failures()[0].reason.as_str().into());
        }
        _ => study(),
    };
    // Another thread than the one that joined the cluster uses it, and drops it.
    thread::spawn(move || run(second, &cluster)).join().unwrap()?;
    Ok(())
}
