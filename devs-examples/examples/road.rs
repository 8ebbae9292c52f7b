//! Teaches dynamic structure: a road whose cars are models. See `src/road.rs`.

use std::process::ExitCode;

use devs_core::cli::Cli;
use devs_core::random::Streams;
use devs_examples::road::Road;

fn main() -> ExitCode {
    Cli::parallel()
        .until(600.0)
        .checkpoints()
        .results(|Road { gate, cars, exit, .. }: &Road, out| {
            let came = gate.sent();
            let left = exit.times().count();
            writeln!(out, "{came} cars came: {left} have left, {} are on the road", cars.len())?;
            writeln!(out, "a trip took {:.1} seconds on average", exit.times().mean())
        })
        .run(Road::new(&Streams::new(1, 0)))
}
