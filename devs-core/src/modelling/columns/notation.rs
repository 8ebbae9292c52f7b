//! How a whole column writes its times.

use std::format;
use std::string::{String, ToString};
use std::time::Duration;
use std::vec::Vec;

use super::error::Reason;
use super::settings::{DateOrder, Setting};
use super::spelling::Spelling;
use super::table::{Column, Table};

pub(super) const DAY: Duration = Duration::from_hours(24);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Notation {
    Calendar(Spelling),
    /// Counts of a unit, since 1970 or any other start.
    Numbers(Duration),
    /// Days since the end of 1899, on the clock.
    SpreadsheetDays,
}

/// The notation, and a cell that shows it. There is none if no cell is a time.
pub(super) type Settled = Option<(Notation, String)>;

/// Drops the notations that a cell rules out, until one is left. A cell that fits none is no evidence.
pub(super) fn settle(table: &Table<'_>, column: &Column<'_>) -> Result<Settled, Reason> {
    if let Some(unit) = table.settings.number_unit(column.name) {
        let notation =
            if unit == DAY { Notation::SpreadsheetDays } else { Notation::Numbers(unit) };
        return Ok(Some((notation, String::new())));
    }
    let stated = table.date_order.get();
    let is_allowed = |spelling: &Spelling| {
        stated.is_none() || spelling.order.is_none() || spelling.order == stated
    };
    let mut spellings = Vec::from_iter(Spelling::all().filter(is_allowed));
    let mut settled: Settled = None;
    let mut in_doubt = None;
    let mut rows = table.rows();
    while rows.advance_to_filled().map_err(Reason::new)? {
        let text = column.text(&rows.row);
        if table.settings.is_missing(&text) {
            continue;
        }
        let fitting =
            Vec::from_iter(spellings.iter().filter_map(|&one| Some((one, one.read(&text)?))));
        let Some(&(first, written)) = fitting.first() else {
            if settled.is_none()
                && let Ok(value) = table.numbers.ungrouped(&text).replace(',', ".").parse::<f64>()
            {
                return Ok(Some((Notation::Numbers(unix_unit(&text, value)?), text.to_string())));
            }
            continue;
        };
        if fitting.len() < spellings.len() {
            spellings = fitting.iter().map(|&(one, _)| one).collect();
            settled = Some((Notation::Calendar(first), text.to_string()));
        }
        if spellings.len() == 1 {
            table.date_order.set(stated.or(first.order));
            return Ok(settled);
        }
        if in_doubt.is_none() && fitting.iter().any(|(_, other)| *other != written) {
            in_doubt = Some(text.to_string());
        }
    }
    in_doubt.map_or(Ok(settled), |text| Err(doubt(&text, &spellings)))
}

/// What the number `text` counts: seconds, unless it is a Unix time from 2000 to 2100 in a smaller unit.
pub(super) fn unix_unit(text: &str, value: f64) -> Result<Duration, Reason> {
    let is_padded = matches!(text.as_bytes(), [b'0', digit, ..] if digit.is_ascii_digit());
    if value.abs() < 1e11 && !is_padded {
        return Ok(Duration::from_secs(1));
    }
    let units = [Duration::from_millis(1), Duration::from_micros(1), Duration::from_nanos(1)];
    let unit =
        units.into_iter().find(|unit| (9.46e8..4.1e9).contains(&(value * unit.as_secs_f64())));
    unit.ok_or_else(|| {
        Reason::wanting(Setting::NumbersIn, format_args!("`{text}` is no Unix time; if it counts some unit, state that with `Log::numbers_in`"))
    })
}

fn doubt(text: &str, spellings: &[Spelling]) -> Reason {
    let parts = spellings.iter().filter_map(|spelling| spelling.order).map(|order| match order {
        DateOrder::DayFirst => "the day",
        DateOrder::MonthFirst => "the month",
        DateOrder::YearFirst => "the year",
    });
    let parts = Vec::from_iter(parts).join(" or ");
    let text = format!(
        "no row settles whether `{text}` has {parts} first; state it with `Log::date_order`"
    );
    Reason::wanting(Setting::DateOrder, text)
}
