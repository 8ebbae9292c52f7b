//! Teaches how to model an input: every family of distributions is fitted to one column of a log.

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use devs_core::columns::{Cell, Refusal};
use devs_core::fit::Fits;
use log_flags::LogFlags;

#[path = "shared/log_flags.rs"]
mod log_flags;

/// Prints a line for each family of distributions, the best first.
#[derive(Parser)]
struct Flags {
    /// The column of numbers or durations; in a table without a header, its number
    #[arg(long, value_name = "NAME")]
    column: String,
    #[command(flatten)]
    file: LogFlags,
    /// Write a Q-Q plot to this SVG file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

fn main() -> ExitCode {
    log_flags::exit_code(fit(&Flags::parse()))
}

fn fit(flags: &Flags) -> Result<(), Box<dyn Error>> {
    let log = flags.file.log(&[&flags.column])?;
    let has_unit = !flags.file.numbers_in.is_empty();
    let value = |cell: Cell<'_>| -> Result<f64, Refusal> {
        if has_unit { cell.duration() } else { cell.number().or_else(|_| cell.duration()) }
    };
    let values = log.read([&flags.column], |[cell]| cell.unless_missing(value))?;
    let missing = values.iter().filter(|value| value.is_none()).count();
    if missing > 0 {
        eprintln!("{missing} of {} values are missing, and are left out", values.len());
    }
    let fits = Fits::of(values.into_iter().flatten())?;
    println!("{fits}");
    Ok(flags.plot.as_ref().map_or(Ok(()), |path| fits.plot(path))?)
}
