//! What a user can state about a file.

use std::string::String;
use std::time::Duration;
use std::vec::Vec;

/// What marks a value as missing in any file, in any letter case.
const MISSING: [&str; 10] = ["", "-", "NA", "N/A", "#N/A", "NaN", "NaT", "null", "none", r"\N"];

#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    pub header: Option<Vec<String>>,
    pub missing: Vec<String>,
    pub thousands_mark: Option<char>,
    pub zone: Option<String>,
    pub date_order: Option<DateOrder>,
    /// Columns of dates, each with that of its times of day.
    pub times_of_day: Vec<(String, String)>,
    pub number_units: Vec<(String, Duration)>,
    pub allows_dates_only: bool,
    pub guesses_repeated_hour: bool,
    /// Whether every row is given, and each number read by itself, as `read` has promised.
    pub is_literal: bool,
    /// Whether a last row is one of totals only if it has an empty cell, since `Sum` may be a name.
    pub totals_have_a_gap: bool,
    pub unit: Option<Duration>,
    pub origin: Option<String>,
}

/// What comes first in a date such as `03/04/05`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DateOrder {
    /// Day, month, year.
    DayFirst,
    /// Month, day, year.
    MonthFirst,
    /// Year, month, day.
    YearFirst,
}

/// A method of [`Log`](super::Log) that would settle what a file leaves open. With this, a program can name its
/// own flag for that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// [`Log::date_order`](super::Log::date_order).
    DateOrder,
    /// [`Log::time_of_day`](super::Log::time_of_day).
    TimeOfDay,
    /// [`Log::numbers_in`](super::Log::numbers_in).
    NumbersIn,
    /// [`Log::thousands_mark`](super::Log::thousands_mark).
    ThousandsMark,
    /// [`Log::missing`](super::Log::missing).
    Missing,
    /// [`Log::zone`](super::Log::zone).
    Zone,
    /// [`Log::guess_repeated_hour`](super::Log::guess_repeated_hour).
    GuessRepeatedHour,
}

impl Settings {
    pub(super) fn is_missing(&self, text: &str) -> bool {
        let number = |text: &str| text.replace(',', ".").parse::<f64>().ok();
        let is_own = |mark: &String| {
            mark.eq_ignore_ascii_case(text)
                || number(mark).is_some_and(|mark| number(text) == Some(mark))
        };
        MISSING.iter().any(|mark| mark.eq_ignore_ascii_case(text))
            || self.missing.iter().any(is_own)
    }

    pub(super) fn time_of_day(&self, column: &str) -> Option<&str> {
        stated_for(&self.times_of_day, column).map(String::as_str)
    }

    pub(super) fn number_unit(&self, column: &str) -> Option<Duration> {
        stated_for(&self.number_units, column).copied()
    }

    /// The nanoseconds in one unit of simulated time.
    pub(super) fn unit_nanoseconds(&self) -> u128 {
        self.unit.unwrap_or(Duration::from_secs(1)).as_nanos()
    }
}

fn stated_for<'a, V>(statements: &'a [(String, V)], column: &str) -> Option<&'a V> {
    statements.iter().rev().find(|(name, _)| is_same_name(name, column)).map(|(_, value)| value)
}

pub(super) fn is_same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|&c| !c.is_whitespace() && c != '_').flat_map(char::to_lowercase)
    }
    letters(one).eq(letters(other))
}
