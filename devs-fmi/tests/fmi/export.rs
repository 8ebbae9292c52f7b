//! The example `bank` as an FMU, against our own simulator.

#[path = "../../examples/bank/model.rs"]
mod model;

use std::process::Command;

use devs_core::prelude::*;
use devs_fmi::{Fmu, FmuFile, InterfaceType};
use model::{Bank, Parameters};

use crate::fixture::{BANK, printed};

devs_fmi::binding! {
    struct Ports;
    inputs { tellers: u32 }
}

type Row = (f64, u64, f64);

/// The run of `run.py`.
fn expected() -> Vec<Row> {
    let mut sim =
        Simulator::parallel(Bank::new(&Parameters { arrival_rate: 2.5, seed: 7 }).unwrap())
            .unwrap();
    sim.inject(|x| x.tellers.send(2)).unwrap();
    let row = |point: u32| {
        sim.run_until(f64::from(point) * 10.0).unwrap();
        if point == 5 {
            sim.inject(|x| x.tellers.send(3)).unwrap();
        }
        let stays = sim.model().exit.times();
        (sim.now(), stays.count(), stays.mean())
    };
    (1..=10).map(row).collect()
}

fn bank(arrival_rate: f64) -> Fmu<Ports> {
    let bank =
        Fmu::new(&FmuFile::open(&*BANK).unwrap(), InterfaceType::CoSimulation, 10.0).unwrap();
    bank.start_value("arrival_rate", arrival_rate).unwrap().start_value("seed", 7_u64).unwrap()
}

#[test]
fn our_importer_gets_the_results_of_our_simulator() {
    let mut sim = Simulator::parallel(bank(2.5)).unwrap();
    for (time, served, mean_stay) in expected() {
        sim.run_until(time).unwrap();
        assert_eq!(
            (sim.model().get("served").unwrap(), sim.model().get("mean_stay").unwrap()),
            (served, mean_stay)
        );
        if time == 50.0 {
            sim.inject(|x| x.tellers.send(3)).unwrap();
        }
    }
}

#[test]
#[ignore = "it needs a `python3` with FMPy"]
fn fmpy_validates_it_and_gets_the_results_of_our_simulator() {
    let printed = printed(Command::new("python3").arg("examples/bank/run.py").arg(&*BANK));
    let row = |line: &str| {
        let words = Vec::from_iter(line.split(' '));
        (words[0].parse().unwrap(), words[1].parse().unwrap(), words[2].parse().unwrap())
    };
    assert_eq!(Vec::<Row>::from_iter(printed.lines().skip(1).map(row)), expected());
}

#[test]
fn an_error_of_the_model_reaches_the_importer() {
    let error = Simulator::parallel(bank(-1.0)).unwrap_err();
    assert!(
        error.to_string().contains("fmi3ExitInitializationMode: lambda is negative"),
        "{error}"
    );
}

#[test]
fn a_crate_without_an_export_is_told_so() {
    let output = Command::new(env!("CARGO_BIN_EXE_cargo-fmu"))
        .args(crate::fixture::example("fmu"))
        .output()
        .unwrap();
    assert!(
        !output.status.success()
            && String::from_utf8_lossy(&output.stderr).contains("no library calls")
    );
}
