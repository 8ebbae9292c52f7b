//! One cell, and the ways to read it.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::string::ToString;

use super::duration;
use super::error::{Reason, Refusal};
use super::reading::Reading;
use super::table::Table;
use crate::base::{AnyTime, Time};

/// One cell of a wanted column, without the spaces around it.
#[derive(Clone, Copy)]
pub struct Cell<'a> {
    pub(super) text: &'a str,
    /// Among the rows that are not empty, and among the wanted columns.
    pub(super) row: usize,
    pub(super) column: usize,
    pub(super) reading: &'a dyn Reading,
}

impl<'a> Cell<'a> {
    /// The text, which may be empty.
    ///
    /// # Errors
    ///
    /// If the file is in another encoding.
    pub fn text(self) -> Result<&'a str, Refusal> {
        if self.text.contains(char::REPLACEMENT_CHARACTER) {
            return Err(self.refuse("the text is not UTF-8; save the file as that"));
        }
        Ok(self.text)
    }

    /// The number.
    ///
    /// # Errors
    ///
    /// If the cell holds no finite number, or its decimal mark is in doubt.
    pub fn number(self) -> Result<f64, Refusal> {
        self.table().numbers.parse(&self.digits()?).map_err(|reason| self.refuse(reason))
    }

    /// The number, as a count or an index.
    ///
    /// # Errors
    ///
    /// If the cell holds no whole number from 0 on.
    pub fn whole(self) -> Result<usize, Refusal> {
        self.exactly().ok_or(()).or_else(|()| {
            self.number()?;
            Err(self.refuse(format_args!("`{}` is not a whole number from 0 on", self.text)))
        })
    }

    /// The number, as a time in a column whose times are in order.
    ///
    /// # Errors
    ///
    /// If the cell holds no time from 0 on, or an earlier one than the row before.
    pub fn time<T: Time>(self) -> Result<T, Refusal> {
        let number = self.number()?;
        let time = self.exactly().unwrap_or_else(|| T::from_f64(number));
        if time.to_f64() != number {
            return Err(self.refuse(format_args!("`{}` is not a whole number of ticks", self.text)));
        }
        match self.reading.latest_time(self.column).replace(Some(time.into())) {
            _ if time < T::ZERO => Err(self.refuse("a time cannot be negative")),
            Some(latest) if latest > time.into() => {
                Err(self.refuse(format_args!("the time goes backwards from {latest}")))
            }
            _ => Ok(time),
        }
    }

    /// The calendar time, as simulated time since the [origin](super::Log::origin) and in the
    /// [unit](super::Log::unit). The rows may be in any order. In `Ticks` it is rounded.
    ///
    /// # Errors
    ///
    /// If the cell holds no such time, one before the origin, or one whose meaning is in doubt.
    pub fn calendar_time<T: Time>(self) -> Result<T, Refusal> {
        let instant = self.instant()?;
        let origin = self.reading.origin().map_err(|reason| self.refuse_for(reason))?;
        if instant < origin {
            return Err(self.refuse(format_args!("`{}` is before the origin", self.text)));
        }
        let elapsed = u128::from(instant.abs_diff(origin));
        let unit = self.table().settings.unit_nanoseconds();
        if let AnyTime::Real(_) = T::ZERO.into() {
            return Ok(T::from_f64(elapsed as f64 / unit as f64));
        }
        let ticks = ((elapsed + unit / 2) / unit).try_into();
        ticks.map(T::from_literal).map_err(|_| self.refuse("the time is past the last tick"))
    }

    /// The length of time, in the [unit](super::Log::unit).
    ///
    /// # Errors
    ///
    /// If the cell holds no duration from 0 on, or one whose meaning is in doubt.
    pub fn duration(self) -> Result<f64, Refusal> {
        let Table { numbers, settings, columns, .. } = self.table();
        if settings.is_missing(self.text) {
            return Err(self.refuse("the duration is missing"));
        }
        let length = duration::parse(&self.digits()?, numbers, settings, columns[self.column].name);
        Ok(length.map_err(|reason| self.refuse_for(reason))? as f64
            / settings.unit_nanoseconds() as f64)
    }

    /// What `read` gives, or `None` if the value is [missing](super::Log::missing):
    /// `talk.unless_missing(Cell::duration)`.
    ///
    /// # Errors
    ///
    /// If `read` fails.
    pub fn unless_missing<V>(
        self,
        read: impl FnOnce(Self) -> Result<V, Refusal>,
    ) -> Result<Option<V>, Refusal> {
        if self.table().settings.is_missing(self.text) { Ok(None) } else { read(self).map(Some) }
    }

    /// Refuses this cell for a reason of your own.
    pub fn refuse(self, reason: impl Display) -> Refusal {
        self.refuse_for(Reason::new(reason))
    }

    /// The calendar time, in nanoseconds since 1970.
    pub(super) fn instant(self) -> Result<i64, Refusal> {
        self.reading
            .instant(self.column, self.row, self.text)
            .map_err(|reason| self.refuse_for(reason))
    }

    /// The text, without marks for thousands.
    fn digits(self) -> Result<Cow<'a, str>, Refusal> {
        self.reading
            .settle_marks(self.column, self.text)
            .map_err(|reason| self.refuse_for(reason))?;
        Ok(self.table().numbers.ungrouped(self.text))
    }

    pub(super) fn refuse_for(self, reason: Reason) -> Refusal {
        self.table().columns[self.column].refuse(reason)
    }

    fn table(self) -> &'a Table<'a> {
        self.reading.table()
    }

    /// A whole number that has not passed through `f64`, unless it is written with an exponent or a
    /// fraction.
    fn exactly<N: std::str::FromStr>(self) -> Option<N> {
        let number = self.number().ok()?;
        let digits = self.digits().ok()?;
        let (whole, decimals) = digits.split_once(['.', ',']).unwrap_or((&digits, ""));
        let as_written = whole.parse().ok().filter(|_| decimals.bytes().all(|digit| digit == b'0'));
        as_written.or_else(|| number.to_string().parse().ok())
    }
}

impl fmt::Debug for Cell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cell").field("text", &self.text).finish_non_exhaustive()
    }
}
