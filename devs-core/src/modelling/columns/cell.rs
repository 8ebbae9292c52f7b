//! One cell, and the ways to read it.

use std::cell::Cell as Shared;
use std::fmt::Display;
use std::format;
use std::string::{String, ToString};

use super::error::Refusal;
use crate::base::{AnyTime, Time};

/// One cell of a wanted column, without the spaces around it.
#[derive(Clone, Copy, Debug)]
pub struct Cell<'a> {
    pub(super) text: &'a str,
    pub(super) column: &'a Column<'a>,
    pub(super) numbers: &'a Numbers,
}

#[derive(Debug)]
pub(super) struct Column<'a> {
    pub name: &'a str,
    pub position: usize,
    pub latest_time: Shared<Option<AnyTime>>,
}

/// The way that one file writes numbers.
#[derive(Debug)]
pub(super) struct Numbers {
    pub separator: u8,
    pub decimal_mark: Shared<Option<char>>,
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
        self.numbers.parse(self.text).map_err(|reason| self.refuse(reason))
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
        match self.column.latest_time.replace(Some(time.into())) {
            _ if time < T::ZERO => Err(self.refuse("a time cannot be negative")),
            Some(latest) if latest > time.into() => {
                Err(self.refuse(format_args!("the time goes backwards from {latest}")))
            }
            _ => Ok(time),
        }
    }

    /// Refuses this cell for a reason of your own.
    pub fn refuse(self, reason: impl Display) -> Refusal {
        Refusal { column: self.column.name.to_string(), reason: reason.to_string() }
    }

    /// A whole number that has not passed through `f64`, unless it is written with an exponent or a
    /// fraction.
    fn exactly<N: std::str::FromStr>(self) -> Option<N> {
        let number = self.number().ok()?;
        let (whole, decimals) = self.text.split_once(['.', ',']).unwrap_or((self.text, ""));
        let as_written = whole.parse().ok().filter(|_| decimals.bytes().all(|digit| digit == b'0'));
        as_written.or_else(|| number.to_string().parse().ok())
    }
}

impl Numbers {
    fn parse(&self, text: &str) -> Result<f64, String> {
        let value = text.replace(',', ".").parse().ok().filter(|value: &f64| value.is_finite());
        let value = value.ok_or_else(|| match text {
            "" => "the cell is empty".to_string(),
            _ => format!("`{text}` is not a number"),
        })?;
        let Some(mark) = text.chars().find(|mark| matches!(mark, '.' | ',')) else {
            return Ok(value);
        };
        // A spreadsheet parts cells with semicolons where its decimal mark is the comma.
        let may_group = mark == ',' && self.separator != b';' && self.decimal_mark.get().is_none();
        if may_group && looks_grouped(text) {
            return Err(format!(
                "the comma in `{text}` may mark decimals or thousands; use a point"
            ));
        }
        match self.decimal_mark.replace(Some(mark)) {
            Some(earlier) if earlier != mark => Err(format!(
                "`{text}` has `{mark}`, but earlier numbers mark decimals with `{earlier}`"
            )),
            _ => Ok(value),
        }
    }
}

/// Whether `text` has the form of `12,345`.
fn looks_grouped(text: &str) -> bool {
    text.trim_start_matches('-').split_once(',').is_some_and(|(high, low)| {
        (1..=3).contains(&high.len()) && !high.starts_with('0') && low.len() == 3
    })
}
