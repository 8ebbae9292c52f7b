//! What the cells of a table share while it is read.

use std::cell::{Cell as Shared, OnceCell};
use std::vec::Vec;

use jiff::tz::TimeZone;

use super::error::Reason;
use super::instants::Instants;
use super::settings::Setting;
use super::table::Table;
use crate::base::AnyTime;

/// As a trait, this hides a lifetime that a cell could not shorten to its own.
pub(super) trait Reading {
    fn table(&self) -> &Table<'_>;

    fn latest_time(&self, column: usize) -> &Shared<Option<AnyTime>>;

    /// Looks through the column for the meaning of a mark that may be one for thousands, as in `text`.
    fn settle_marks(&self, column: usize, text: &str) -> Result<(), Reason>;

    fn instant(&self, column: usize, row: usize, text: &str) -> Result<i64, Reason>;

    /// Refuses a column whose times do not tell the hour and the weekday on a clock.
    #[cfg(feature = "random")]
    fn require_clock(&self, column: usize) -> Result<(), Reason>;

    fn origin(&self) -> Result<i64, Reason>;
}

pub(super) struct TableReading<'a> {
    table: &'a Table<'a>,
    zone: &'a TimeZone,
    stated_origin: Option<i64>,
    latest_times: Vec<Shared<Option<AnyTime>>>,
    /// Whether the marks of each column are in doubt, once that has been asked.
    doubts: Vec<OnceCell<bool>>,
    /// The times of a column are all read when the first is asked for.
    instants: Vec<OnceCell<Result<Instants<'a>, Reason>>>,
}

impl<'a> TableReading<'a> {
    pub(super) fn new(
        table: &'a Table<'a>,
        zone: &'a TimeZone,
        stated_origin: Option<i64>,
    ) -> Self {
        let latest_times = table.columns.iter().map(|_| None.into()).collect();
        let instants = table.columns.iter().map(|_| OnceCell::new()).collect();
        let doubts = table.columns.iter().map(|_| OnceCell::new()).collect();
        Self { table, zone, stated_origin, latest_times, doubts, instants }
    }

    /// Marks that no number settles are decimal points if every number has one, as in a fixed format.
    fn has_doubtful_marks(&self, column: usize) -> bool {
        let Table { numbers, columns, .. } = self.table;
        let mut all_have_points = true;
        let mut rows = self.table.rows();
        while rows.advance_to_filled().unwrap_or(false) {
            let text = columns[column].text(&rows.row);
            if numbers.learn_from(&text) {
                return false;
            }
            all_have_points &= text.contains('.') || self.table.settings.is_missing(&text);
        }
        !all_have_points
    }

    fn instants(&self, column: usize) -> Result<&Instants<'a>, Reason> {
        let read = || Instants::of(self.table, &self.table.columns[column], self.zone);
        self.instants[column].get_or_init(read).as_ref().map_err(Reason::clone)
    }
}

impl Reading for TableReading<'_> {
    fn table(&self) -> &Table<'_> {
        self.table
    }

    fn latest_time(&self, column: usize) -> &Shared<Option<AnyTime>> {
        &self.latest_times[column]
    }

    fn settle_marks(&self, column: usize, text: &str) -> Result<(), Reason> {
        let is_open = !self.table.settings.is_literal && self.table.numbers.may_be_grouped(text);
        if is_open && *self.doubts[column].get_or_init(|| self.has_doubtful_marks(column)) {
            let text = format_args!(
                "the mark in `{text}` may be for decimals or thousands; state the latter's with `Log::thousands_mark`"
            );
            return Err(Reason::wanting(Setting::ThousandsMark, text));
        }
        Ok(())
    }

    #[cfg(feature = "random")]
    fn require_clock(&self, column: usize) -> Result<(), Reason> {
        self.instants(column)?.require_clock()
    }

    fn instant(&self, column: usize, row: usize, text: &str) -> Result<i64, Reason> {
        self.instants(column)?.at(row, text)
    }

    fn origin(&self) -> Result<i64, Reason> {
        let Some(origin) = self.stated_origin else {
            let advice =
                "the origin is the earliest time in the first column that is named, which has none";
            return self.instants(0)?.earliest.ok_or_else(|| Reason::new(advice));
        };
        Ok(origin)
    }
}
