//! Reads the times of one column, cell by cell.

use std::cell::Cell as Shared;
use std::format;
use std::ops::Range;
use std::time::Duration;

use jiff::SignedDuration;
use jiff::civil::date;
use jiff::tz::TimeZone;

use super::error::Reason;
use super::notation::{self, DAY, Notation, Settled};
use super::numbers::nanoseconds;
use super::settings::Setting;
use super::spelling::{self, Spelling, Written};
use super::table::{Column, Table};
use super::zone::{self, Meaning};

/// A spreadsheet's count of days for the years 2000 to 2049.
const SPREADSHEET_DAYS: Range<f64> = 36_526.0..54_789.0;

pub(super) struct TimeReader<'a> {
    table: &'a Table<'a>,
    column: &'a Column<'a>,
    zone: &'a TimeZone,
    settled: Settled,
    has_offsets: Shared<Option<bool>>,
    /// What is wrong with the column if it is so with every time in it.
    shared_doubt: Shared<Option<Option<Doubt>>>,
    has_fractions: Shared<bool>,
}

#[derive(Clone, Copy, PartialEq)]
enum Doubt {
    NoTimeOfDay,
    SpreadsheetDays,
    Rounded,
}

impl<'a> TimeReader<'a> {
    pub(super) fn new(
        table: &'a Table<'a>,
        column: &'a Column<'a>,
        zone: &'a TimeZone,
    ) -> Result<Self, Reason> {
        let settled = notation::settle(table, column)?;
        Ok(Self {
            table,
            column,
            zone,
            settled,
            has_offsets: None.into(),
            shared_doubt: None.into(),
            has_fractions: false.into(),
        })
    }

    /// Whether any cell of the column is a time.
    pub(super) fn has_notation(&self) -> bool {
        self.settled.is_some()
    }

    /// Whether the times that have been read are instants, which no clock shows until a zone is chosen.
    #[cfg(feature = "random")]
    pub(super) fn lacks_zone(&self) -> bool {
        let is_absolute = self.counts_from_1970() || self.has_offsets.get() == Some(true);
        is_absolute && self.table.settings.zone.is_none()
    }

    #[cfg(feature = "random")]
    pub(super) fn counts_from_1970(&self) -> bool {
        matches!(self.settled, Some((Notation::Numbers(_), _)))
    }

    pub(super) fn read(&self, text: &str) -> Result<Meaning, Reason> {
        if self.table.settings.is_missing(text) {
            return Err(Reason::new("the time is missing"));
        }
        match self.settled {
            Some((Notation::Calendar(spelling), _)) => self.read_calendar(text, spelling),
            Some((Notation::Numbers(unit), _)) => self.read_number(text, unit).map(Meaning::Once),
            Some((Notation::SpreadsheetDays, _)) => self.read_days(text),
            None => Err(self.not_a_time(text)),
        }
    }

    fn read_calendar(&self, text: &str, spelling: Spelling) -> Result<Meaning, Reason> {
        let written = spelling.read(text).ok_or_else(|| self.not_a_time(text))?;
        self.note((!written.has_time_of_day).then_some(Doubt::NoTimeOfDay));
        let has_offset = written.offset.is_some();
        let others_have = self.has_offsets.get().unwrap_or(has_offset);
        self.has_offsets.set(Some(others_have));
        if has_offset != others_have && self.table.settings.zone.is_none() {
            let text =
                "only some times have an offset; give the zone of the others with `Log::zone`";
            return Err(Reason::wanting(Setting::Zone, text));
        }
        Ok(zone::meaning(written, self.zone))
    }

    fn read_days(&self, text: &str) -> Result<Meaning, Reason> {
        let days = self.table.numbers.parse(text).map_err(Reason::new)?;
        if !(0.0..100_000.0).contains(&days) {
            return Err(Reason::new(format_args!("`{text}` is not a spreadsheet's count of days")));
        }
        // A spreadsheet keeps no more than milliseconds.
        let elapsed = SignedDuration::from_millis((days * DAY.as_millis() as f64).round() as i64);
        let local = date(1899, 12, 30).at(0, 0, 0, 0) + elapsed;
        Ok(zone::meaning(Written { local, has_time_of_day: true, offset: None }, self.zone))
    }

    fn read_number(&self, text: &str, unit: Duration) -> Result<i64, Reason> {
        let text = &self.table.numbers.ungrouped(text);
        let value = self.table.numbers.parse(text).map_err(Reason::new)?;
        if self.table.settings.number_unit(self.column.name).is_none() {
            if notation::unix_unit(text, value)? != unit {
                return Err(Reason::new(format_args!(
                    "`{text}` counts in another unit than `{}`",
                    self.example()
                )));
            }
            let has_few_digits = text.find(['e', 'E']).is_some_and(|exponent| exponent <= 7);
            let rounded = (has_few_digits && value >= 1e9).then_some(Doubt::Rounded);
            self.note(
                rounded.or(SPREADSHEET_DAYS.contains(&value).then_some(Doubt::SpreadsheetDays)),
            );
            self.has_fractions.set(self.has_fractions.get() || value.fract() != 0.0);
        }
        nanoseconds(text, value, unit)
            .ok_or_else(|| Reason::new(format_args!("`{text}` is too far from 1970")))
    }

    fn note(&self, doubt: Option<Doubt>) {
        let shared = self.shared_doubt.get().unwrap_or(doubt);
        self.shared_doubt.set(Some(shared.filter(|_| shared == doubt)));
    }

    /// Refuses a column all of whose times are in the same doubt.
    pub(super) fn check_column(&self) -> Result<(), Reason> {
        let example = self.example();
        match self.shared_doubt.get().flatten() {
            Some(Doubt::NoTimeOfDay) if !self.table.settings.allows_dates_only => {
                Err(Reason::wanting(
                    Setting::TimeOfDay,
                    format_args!(
                        "`{example}` and the other dates have no time of day; name the column that has it with \
                     `Log::time_of_day`, or allow this with `Log::dates_only`"
                    ),
                ))
            }
            Some(Doubt::SpreadsheetDays) if self.has_fractions.get() => Err(Reason::wanting(
                Setting::NumbersIn,
                format_args!(
                    "`{example}` may be seconds, or a spreadsheet's days; state it with `Log::numbers_in`"
                ),
            )),
            Some(Doubt::Rounded) => Err(Reason::new(format_args!(
                "`{example}` and the other times have been rounded, as a spreadsheet does; save all their digits"
            ))),
            _ => Ok(()),
        }
    }

    fn not_a_time(&self, text: &str) -> Reason {
        if text.contains(':') && spelling::time_of_day(text).is_some() {
            let text = format!(
                "`{text}` has no date; read the column of the dates, with `Log::time_of_day`"
            );
            return Reason::wanting(Setting::TimeOfDay, text);
        }
        if !text.contains(char::is_numeric) {
            return Reason::wanting(
                Setting::Missing,
                format_args!(
                    "`{text}` is not a time; if it marks a missing one, state that with `Log::missing`"
                ),
            );
        }
        let name = text
            .rsplit(' ')
            .next()
            .filter(|name| (3..=5).contains(&name.len()) && name.ends_with('T') && *name != "GMT");
        if let Some(name) =
            name.filter(|name| name.bytes().all(|letter| letter.is_ascii_uppercase()))
        {
            return Reason::new(format_args!(
                "`{name}` may stand for several time zones; save `{text}` with an offset, or with none"
            ));
        }
        let is_another_kind = Spelling::all().any(|spelling| spelling.read(text).is_some());
        Reason::new(match self.table.settings.date_order {
            Some(order) if is_another_kind => {
                format!("`{text}` is not a date like the others, with `{order:?}`")
            }
            _ if self.settled.is_some() => {
                format!("`{text}` is not a time like `{}`", self.example())
            }
            _ => format!("`{text}` is not a calendar time, such as `2026-03-14 14:05:00`"),
        })
    }

    fn example(&self) -> &str {
        self.settled.as_ref().map_or("", |(_, example)| example)
    }
}
