//! Teaches the world views: one bank, written in five ways. See `src/world_views`.

use std::process::ExitCode;

use devs_core::cli::Cli;
use devs_examples::world_views::day::Day;
use devs_examples::world_views::{AnyBank, activities, blocks, events, process, states};

/// Prints how many customers were served, and their mean stay.
#[derive(clap::Args)]
struct Flags {
    /// The way in which the bank is written
    #[arg(long, value_enum, ignore_case = true, default_value_t = View::Process)]
    view: View,
    /// How many customers come
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    customers: u64,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum View {
    Enum,
    Events,
    Activities,
    Process,
    Blocks,
}

fn main() -> ExitCode {
    Cli::parallel()
        .results(|bank: &AnyBank, out| {
            writeln!(out, "{} {:.6}", bank.stays().count(), bank.stays().mean())
        })
        .run_with(|flags: Flags| {
            let day = Day::new(flags.customers)?;
            Ok(match flags.view {
                View::Enum => AnyBank::States(states::bank(&day)),
                View::Events => AnyBank::Events(events::bank(&day)),
                View::Activities => AnyBank::Activities(activities::bank(&day)),
                View::Process => AnyBank::Process(process::bank(&day)),
                View::Blocks => AnyBank::Blocks(blocks::bank(&day)),
            })
        })
}
