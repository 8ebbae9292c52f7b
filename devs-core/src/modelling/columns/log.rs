//! From a file to values.

use std::format;
use std::path::{Path, PathBuf};
use std::string::ToString;
use std::time::Duration;
use std::vec::Vec;

use jiff::tz::TimeZone;

use super::cell::Cell;
use super::error::{Problem, ReadError, Refusal};
use super::file;
use super::reading::TableReading;
use super::settings::{DateOrder, Settings};
use super::spelling::Spelling;
use super::table::Table;
use super::zone::{self, Meaning};

/// Reads the columns `names`, and has `make` turn each row's cells into a value. A [`Log`] can be told about the
/// file, and makes more of an untidy one.
///
/// # Errors
///
/// If the file cannot be read, a column is missing, or `make` refuses a cell.
pub fn read<T, const N: usize>(
    path: impl AsRef<Path>,
    names: [&str; N],
    make: impl FnMut([Cell<'_>; N]) -> Result<T, Refusal>,
) -> Result<Vec<T>, ReadError> {
    let mut log = Log::new(path.as_ref());
    log.settings.is_literal = true;
    log.read(names, make)
}

/// A file of a table, with what it does not say about itself, and how its times become simulated time.
///
/// ```no_run
/// use devs_core::columns::Log;
///
/// let log = Log::new("calls.csv").zone("Europe/Berlin");
/// let calls: Vec<(f64, f64)> = log.read(["opened", "talk"], |[opened, talk]| Ok((opened.calendar_time()?, talk.duration()?)))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Log {
    path: PathBuf,
    pub(super) settings: Settings,
}

impl Log {
    /// The table in this file, which is not opened yet.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), settings: Settings::default() }
    }

    /// The length of one unit of simulated time, as in `Duration::from_mins(1)`. The default is a second.
    ///
    /// # Panics
    ///
    /// If it is 0.
    #[track_caller]
    pub fn unit(mut self, unit: Duration) -> Self {
        assert!(!unit.is_zero(), "a unit of time is longer than 0");
        self.settings.unit = Some(unit);
        self
    }

    /// The calendar time that becomes time 0, as in `2026-03-02` or `2026-03-02 08:00`. The default is the
    /// earliest time in the first column that [`read`](Self::read) names.
    pub fn origin(mut self, time: &str) -> Self {
        self.settings.origin = Some(time.to_string());
        self
    }

    /// The time zone of the times that have no offset, as in `Europe/Berlin`. Without one, the clocks never change.
    pub fn zone(mut self, name: &str) -> Self {
        self.settings.zone = Some(name.to_string());
        self
    }

    /// Takes a time that the clocks showed twice for the first of the two, unless the order of the rows tells.
    pub fn guess_repeated_hour(mut self) -> Self {
        self.settings.guesses_repeated_hour = true;
        self
    }

    /// What comes first in the dates, for a file in which no row settles that.
    pub fn date_order(mut self, order: DateOrder) -> Self {
        self.settings.date_order = Some(order);
        self
    }

    /// Says that the dates in one column have their times of day in another. Then read only the former.
    pub fn time_of_day(mut self, dates: &str, times: &str) -> Self {
        self.settings.times_of_day.push((dates.to_string(), times.to_string()));
        self
    }

    /// Allows a column of dates without times of day. Each then means its midnight.
    pub fn dates_only(mut self) -> Self {
        self.settings.allows_dates_only = true;
        self
    }

    /// What the plain numbers count in a column of times or durations. In a duration such as `4:39`, it is
    /// the unit of the last number. Times that count days are a spreadsheet's, on the clock of the zone.
    pub fn numbers_in(mut self, column: &str, unit: Duration) -> Self {
        self.settings.number_units.push((column.to_string(), unit));
        self
    }

    /// The mark that groups the digits of large numbers. If it is a point or a comma, the other marks decimals.
    pub fn thousands_mark(mut self, mark: char) -> Self {
        self.settings.thousands_mark = Some(mark);
        self
    }

    /// One more mark of a missing value, such as `-1`. An empty cell, `-`, `NA`, `N/A`, `#N/A`, `NaN`, `NaT`,
    /// `null`, `none` and `\N` are always such marks.
    pub fn missing(mut self, mark: &str) -> Self {
        self.settings.missing.push(mark.to_string());
        self
    }

    /// Names the first columns of a table that has no header.
    pub fn header(mut self, names: impl IntoIterator<Item: ToString>) -> Self {
        self.settings.header = Some(names.into_iter().map(|name| name.to_string()).collect());
        self
    }

    /// Reads the columns `names`, and has `make` turn each row's cells into a value.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, a setting is wrong, a column is missing, or `make` refuses a cell.
    pub fn read<T, const N: usize>(
        &self,
        names: [&str; N],
        make: impl FnMut([Cell<'_>; N]) -> Result<T, Refusal>,
    ) -> Result<Vec<T>, ReadError> {
        const { assert!(N > 0, "name at least one column") };
        self.values(names, make).map_err(|problem| self.error(problem))
    }

    /// The same log, as a table in which any word may be a name.
    #[cfg(feature = "cells")]
    pub(crate) fn of_names(&self) -> Self {
        let mut log = self.clone();
        log.settings.totals_have_a_gap = true;
        log
    }

    /// An error about the whole file.
    #[cfg(feature = "cells")]
    pub(crate) fn refuse(&self, reason: &str) -> ReadError {
        self.error(Problem::File(reason.to_string()))
    }

    pub(super) fn error(&self, problem: Problem) -> ReadError {
        ReadError { path: self.path.clone(), problem }
    }

    fn values<T, const N: usize>(
        &self,
        names: [&str; N],
        mut make: impl FnMut([Cell<'_>; N]) -> Result<T, Refusal>,
    ) -> Result<Vec<T>, Problem> {
        let zone = zone::named(self.settings.zone.as_deref())?;
        let origin = self.settings.origin.as_deref().map(|text| origin(text, &zone)).transpose()?;
        let text = file::text(&self.path)?;
        let table = Table::find(&text, &names, &self.settings)?;
        let reading = &TableReading::new(&table, &zone, origin);

        let mut values = Vec::new();
        let mut rows = table.rows();
        while rows.advance_to_filled()? {
            let texts: [_; N] = std::array::from_fn(|column| table.columns[column].text(&rows.row));
            let row = values.len();
            let cells =
                std::array::from_fn(|column| Cell { text: &texts[column], row, column, reading });
            let value = table.check(&rows).and_then(|()| make(cells));
            values.push(value.map_err(|refusal| Problem::Cell { line: rows.line(), refusal })?);
        }
        Ok(values)
    }
}

fn origin(text: &str, zone: &TimeZone) -> Result<i64, Problem> {
    match Spelling::ISO.read(text.trim()).map(|written| zone::meaning(written, zone)) {
        Some(Meaning::Once(instant) | Meaning::Twice([instant, _])) => Ok(instant),
        Some(Meaning::Never) => {
            Err(Problem::File(format!("the clocks were put forward over the origin, `{text}`")))
        }
        None => {
            Err(Problem::File(format!("the origin `{text}` is not a time like `2026-03-02 08:00`")))
        }
    }
}
