//! Teaches reuse and back-pressure: a grid of crossings. See `src/city/mod.rs`.

use std::process::ExitCode;

use clap::value_parser;
use devs_core::cli::Cli;
use devs_core::random::Streams;
use devs_examples::city::{City, Plan, Timing};

/// Simulates city traffic, and counts the cars
#[derive(clap::Args)]
struct Flags {
    /// How many streets lead east
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=500))]
    rows: u16,
    /// How many lead south
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=500))]
    columns: u16,
    /// How many seconds each has green
    #[arg(long, value_name = "T", default_value_t = 20.0)]
    green: f64,
    /// The seed of the random numbers
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> ExitCode {
    Cli::parallel()
        .until(3600.0)
        .results(|city: &City, out| {
            let (arrived, trip) = city.trips();
            writeln!(
                out,
                "{} cars set out: {arrived} arrived, {} are under way",
                city.started(),
                city.under_way()
            )?;
            writeln!(out, "a trip took {trip:.1} seconds on average")
        })
        .run_with(|Flags { rows, columns, green, seed }| {
            let plan = Plan {
                rows: rows.into(),
                columns: columns.into(),
                timing: Timing { green },
                cars: u64::MAX,
            };
            Ok(City::new(plan, &Streams::new(seed, 0)))
        })
}
