//! All the times of one column, as nanoseconds since 1970.

use std::vec::Vec;

use jiff::tz::TimeZone;

use super::error::Reason;
use super::settings::Setting;
use super::table::{Column, Table};
use super::time_reader::TimeReader;
use super::zone::{self, Meaning};

const YEAR: u64 = 365 * 86_400 * 1_000_000_000;

pub(super) struct Instants<'a> {
    reader: TimeReader<'a>,
    /// One for each row that is not empty.
    by_row: Vec<Option<i64>>,
    /// An instant far before all others, as `1970-01-01` is when it stands for none.
    placeholder: Option<i64>,
    pub earliest: Option<i64>,
}

impl<'a> Instants<'a> {
    pub(super) fn of(
        table: &'a Table<'a>,
        column: &'a Column<'a>,
        zone: &'a TimeZone,
    ) -> Result<Self, Reason> {
        let reader = TimeReader::new(table, column, zone)?;
        let mut by_row = Vec::new();
        let mut repeated = Vec::new();
        let mut rows = table.rows();
        while reader.has_notation() && rows.advance_to_filled().map_err(Reason::new)? {
            let meaning = reader.read(&column.text(&rows.row));
            if let Ok(Meaning::Twice(both)) = meaning {
                repeated.push((by_row.len(), both));
            }
            by_row.push(if let Ok(Meaning::Once(instant)) = meaning {
                Some(instant)
            } else {
                None
            });
        }
        reader.check_column()?;

        zone::settle_by_order(&mut by_row, &mut repeated);
        if table.settings.guesses_repeated_hour {
            for (row, [earlier, _]) in repeated {
                by_row[row].get_or_insert(earlier);
            }
        }
        let earliest = by_row.iter().flatten().copied().min();
        // With an origin, any time before it is refused.
        let placeholder = earliest
            .filter(|&earliest| table.settings.origin.is_none() && lies_apart(earliest, &by_row));
        Ok(Self { reader, by_row, placeholder, earliest })
    }

    #[cfg(feature = "random")]
    pub(super) fn require_clock(&self) -> Result<(), Reason> {
        if self.reader.counts_from_1970()
            && self.earliest.is_some_and(|earliest| earliest < 3 * YEAR as i64)
        {
            return Err(Reason::new(
                "these times count from no known day; give them to `Rates::estimate`",
            ));
        }
        if self.reader.lacks_zone() {
            return Err(Reason::wanting(
                Setting::Zone,
                "the hour of these times depends on a zone; give it with `Log::zone`",
            ));
        }
        Ok(())
    }

    /// The time in this row, which is written as `text`.
    pub(super) fn at(&self, row: usize, text: &str) -> Result<i64, Reason> {
        if let Some(&Some(instant)) = self.by_row.get(row) {
            if Some(instant) == self.placeholder {
                let text = format_args!(
                    "`{text}` is years before all other times; if it stands for none, state that with `Log::missing`"
                );
                return Err(Reason::wanting(Setting::Missing, text));
            }
            return Ok(instant);
        }
        match self.reader.read(text)? {
            Meaning::Once(instant) => Ok(instant),
            Meaning::Twice(_) => Err(Reason::wanting(
                Setting::GuessRepeatedHour,
                format_args!(
                    "the clocks showed `{text}` twice, and the order of the rows does not tell which is meant; \
                     `Log::guess_repeated_hour` takes the first"
                ),
            )),
            Meaning::Never => Err(Reason::new(format_args!(
                "the clocks were put forward over `{text}`; is the log of another time zone?"
            ))),
        }
    }
}

/// Whether `earliest` is more than five years before the other instants, and further than they span.
fn lies_apart(earliest: i64, instants: &[Option<i64>]) -> bool {
    let others = instants.iter().flatten().filter(|&&instant| instant != earliest);
    let (Some(next), Some(last)) = (others.clone().min(), others.max()) else { return false };
    next.abs_diff(earliest) > last.abs_diff(*next).max(5 * YEAR)
}
