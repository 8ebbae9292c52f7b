//! The flags and the errors that `staffing` and `fit` have in common.

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use devs_core::columns::{Log, ReadError, Setting};

#[derive(clap::Args)]
pub(crate) struct LogFlags {
    /// The log: a table as text, which may be packed with gzip
    #[arg(long, value_name = "FILE")]
    log: PathBuf,
    /// What the numbers in a column count: ms, s, min, h or d; may be repeated
    #[arg(long, num_args = 2, value_names = ["COLUMN", "UNIT"])]
    pub numbers_in: Vec<String>,
    /// The mark that groups the digits of large numbers
    #[arg(long, value_name = "MARK")]
    thousands: Option<char>,
    /// One more mark of a missing value, such as -1
    #[arg(long, value_name = "MARK", allow_hyphen_values = true)]
    missing: Option<String>,
}

impl LogFlags {
    /// The log from which these columns are wanted. If all are numbers, it has no header.
    pub(crate) fn log(&self, columns: &[&str]) -> Result<Log, String> {
        let mut log = Log::new(&self.log).missing(self.missing.as_deref().unwrap_or_default());
        if let Some(mark) = self.thousands {
            log = log.thousands_mark(mark);
        }
        for [column, unit] in self.numbers_in.as_chunks().0 {
            log = log.numbers_in(column, length_of(unit)?);
        }
        let numbers: Option<Vec<u16>> = columns.iter().map(|column| column.parse().ok()).collect();
        Ok(match numbers.and_then(|numbers| numbers.into_iter().max()) {
            Some(last) => log.header(1..=last),
            None => log,
        })
    }
}

fn length_of(unit: &str) -> Result<Duration, String> {
    Ok(match unit {
        "ms" => Duration::from_millis(1),
        "s" => Duration::from_secs(1),
        "min" => Duration::from_mins(1),
        "h" => Duration::from_hours(1),
        "d" => Duration::from_hours(24),
        _ => return Err(format!("`{unit}` is not ms, s, min, h or d")),
    })
}

/// Prints an error, with the flags that would mend it.
pub(crate) fn exit_code(outcome: Result<(), Box<dyn Error>>) -> ExitCode {
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    let flags = match error.downcast_ref().and_then(ReadError::wanted_setting) {
        Some(Setting::DateOrder) => "--first day, or --first month",
        Some(Setting::TimeOfDay) => "--date COLUMN, with the times of day in --time",
        Some(Setting::NumbersIn) => "--numbers-in COLUMN UNIT",
        Some(Setting::ThousandsMark) => "--thousands MARK",
        Some(Setting::Missing) => "--missing MARK",
        Some(Setting::Zone) => "--zone ZONE",
        Some(Setting::GuessRepeatedHour) => "--guess-repeated-hour",
        _ => return ExitCode::FAILURE,
    };
    eprintln!("Here, write {flags}.");
    ExitCode::FAILURE
}
