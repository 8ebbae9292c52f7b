//! Teaches a large model on several workers: an epidemic on a graph. Try `--workers 2`. See `src/contagion.rs`.

use std::io::{self, Write};
use std::process::ExitCode;

use devs_core::cli::Cli;
use devs_core::random::Streams;
use devs_examples::contagion::Epidemic;

/// Simulates an epidemic in a small world
#[derive(clap::Args)]
struct Flags {
    /// How many people there are
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000_000))]
    people: u32,
}

fn describe(illnesses: Vec<Option<(f64, f64)>>, out: &mut dyn Write) -> io::Result<()> {
    let cases = illnesses.iter().flatten();
    let mut changes = Vec::from_iter(cases.clone().flat_map(|&(from, to)| [(from, 1), (to, -1)]));
    changes.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut ill = 0;
    let (mut peak, mut day_of_peak) = (0, 0.0);
    for (day, change) in changes {
        ill += change;
        if ill > peak {
            (peak, day_of_peak) = (ill, day);
        }
    }
    writeln!(
        out,
        "{} of {} fell ill, and {peak} were ill at once on day {day_of_peak:.1}",
        cases.count(),
        illnesses.len()
    )
}

fn main() -> ExitCode {
    Cli::parallel()
        .workers()
        .checkpoints()
        .gathered_results(|epidemic: &Epidemic| &epidemic.people, |person| person.illness, describe)
        .gathered_results(
            |epidemic| &epidemic.people,
            |person| person.illness.map_or(0.0, |(_, recovered)| recovered),
            |days, out| {
                writeln!(
                    out,
                    "the last recovered on day {:.1}",
                    days.into_iter().fold(0.0, f64::max)
                )
            },
        )
        .run_with(|Flags { people }| Ok(Epidemic::new(people as usize, Streams::new(1, 0))))
}
