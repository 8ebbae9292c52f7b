//! Teaches how to replay a real log: its jobs go through equal servers, first come, first served.

use std::error::Error;
use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use devs_core::blocks::{ByJob, Replay, Station};
use devs_core::columns::{DateOrder, Log};
use devs_core::prelude::*;
use devs_core::random::Streams;
use log_flags::LogFlags;

#[path = "shared/log_flags.rs"]
mod log_flags;

/// Replays a log through equal servers, in seconds from its first arrival.
#[derive(Parser)]
struct Flags {
    /// The column of the times of arrival; in a table without a header, its number
    #[arg(long, value_name = "COLUMN")]
    time: String,
    /// The column of the service times
    #[arg(long, value_name = "COLUMN")]
    duration: String,
    /// The number of servers
    #[arg(long, value_name = "N")]
    servers: NonZeroUsize,
    #[command(flatten)]
    file: LogFlags,
    /// The column of the dates, if the times of arrival have none
    #[arg(long, value_name = "COLUMN")]
    date: Option<String>,
    /// What comes first in a date, if no row settles that
    #[arg(long, value_name = "PART")]
    first: Option<Part>,
    /// The time zone, such as Europe/Berlin
    #[arg(long)]
    zone: Option<String>,
    /// Take a time that the clocks showed twice for the first of the two
    #[arg(long)]
    guess_repeated_hour: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Day,
    Month,
    Year,
}

coupled! {
    /// A job is nothing but its service time.
    #[derive(Debug)]
    struct Desk { log: Replay<f64>, servers: Station<f64, ByJob<f64>> }
    couplings { log.out -> servers.job; }
}

fn main() -> ExitCode {
    log_flags::exit_code(replay(&Flags::parse()))
}

fn replay(flags: &Flags) -> Result<(), Box<dyn Error>> {
    let arrivals = flags.date.as_ref().unwrap_or(&flags.time);
    let log = log(flags, flags.file.log(&[arrivals, &flags.time, &flags.duration])?);
    let mut jobs: Vec<(f64, f64)> = log.read([arrivals, &flags.duration], |[time, duration]| {
        Ok((time.calendar_time()?, duration.duration()?))
    })?;
    if jobs.is_empty() {
        return Err("the log has no jobs".into());
    }
    // Of jobs that come together the longest goes first, so that the order of the rows changes nothing.
    jobs.sort_unstable_by(|one, other| one.0.total_cmp(&other.0).then(other.1.total_cmp(&one.1)));

    let servers = Station::new(
        flags.servers.get(),
        ByJob(|&duration, _| duration),
        Streams::new(1, 0).named("unused"),
    );
    let mut sim =
        Simulator::parallel(Desk { log: Replay::new(jobs), servers })?.zero_delay_limit(u64::MAX);
    sim.run()?;
    let servers = &sim.model().servers;
    println!("jobs {}", servers.waits().count());
    println!("mean wait {:.6}", servers.waits().mean());
    println!(
        "utilization {:.6}",
        if sim.now() > 0.0 { servers.utilization(sim.now()) } else { 0.0 }
    );
    Ok(())
}

/// `log` with what the flags say about its times.
fn log(flags: &Flags, mut log: Log) -> Log {
    if let Some(dates) = &flags.date {
        log = log.time_of_day(dates, &flags.time);
    }
    if let Some(zone) = &flags.zone {
        log = log.zone(zone);
    }
    if flags.guess_repeated_hour {
        log = log.guess_repeated_hour();
    }
    match flags.first {
        Some(Part::Day) => log.date_order(DateOrder::DayFirst),
        Some(Part::Month) => log.date_order(DateOrder::MonthFirst),
        Some(Part::Year) => log.date_order(DateOrder::YearFirst),
        None => log,
    }
}
