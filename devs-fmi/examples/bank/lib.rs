//! Teaches the export of a model as an FMU. `run.py` runs the result from Python.

mod model;

use devs_core::Parallel;
use devs_fmi::Export;
use model::{Bank, Parameters};

fn bank() -> Export<Bank, Parameters, Parallel> {
    Export::parallel(Parameters { arrival_rate: 1.5, seed: 1 }, Bank::new)
        .parameter("arrival_rate", |parameters| &mut parameters.arrival_rate)
        .parameter("seed", |parameters| &mut parameters.seed)
        .input("tellers", 2_u32, |x, tellers| x.tellers.send(tellers as usize))
        .output("served", 0_u64, |y, served| *served += y.served.len() as u64)
        .reading("mean_stay", |bank, _| bank.exit.times().mean())
}

devs_fmi::export!(bank);
