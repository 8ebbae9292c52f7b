//! The way that one file writes numbers.

use std::borrow::Cow;
use std::cell::Cell as Shared;
use std::format;
use std::string::{String, ToString};
use std::time::Duration;

use super::rows::Separator;

#[derive(Debug)]
pub(super) struct Numbers {
    separator: Separator,
    thousands_mark: Option<char>,
    decimal_mark: Shared<Option<char>>,
}

impl Numbers {
    pub(super) fn new(separator: Separator, thousands_mark: Option<char>) -> Self {
        let decimal_mark = match thousands_mark {
            Some('.') => Some(','),
            Some(',') => Some('.'),
            _ => None,
        };
        Self { separator, thousands_mark, decimal_mark: decimal_mark.into() }
    }

    /// `text` without the stated marks for thousands, if each has three digits after it.
    pub(super) fn ungrouped<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let Some(mark) = self.thousands_mark else { return text.into() };
        let is_mark = |c: char| c == mark || c.is_whitespace() && mark.is_whitespace();
        let is_group = |group: &str| group.bytes().take_while(u8::is_ascii_digit).count() == 3;
        if text.split(is_mark).skip(1).all(is_group) {
            text.replace(is_mark, "").into()
        } else {
            text.into()
        }
    }

    /// Whether the mark in `text` may be one for thousands, for all that is known so far.
    pub(super) fn may_be_grouped(&self, text: &str) -> bool {
        // A spreadsheet parts cells with semicolons where its decimal mark is the comma.
        let mark = if self.separator == Separator::Mark(b';') { '.' } else { ',' };
        self.decimal_mark.get().is_none() && looks_grouped(text, mark)
    }

    /// Takes the decimal mark from `text`, if it is a number that shows it beyond doubt.
    pub(super) fn learn_from(&self, text: &str) -> bool {
        !self.may_be_grouped(text) && self.parse(text).is_ok() && self.decimal_mark.get().is_some()
    }

    pub(super) fn parse(&self, text: &str) -> Result<f64, String> {
        let value = text.replace(',', ".").parse().ok().filter(|value: &f64| value.is_finite());
        let value = value.ok_or_else(|| match text {
            "" => "the cell is empty".to_string(),
            _ if has_thousands_marks(text) => {
                format!("`{text}` is not a number, unless its mark for thousands is stated with `Log::thousands_mark`")
            }
            _ => format!("`{text}` is not a number"),
        })?;
        let Some(mark) = text.chars().find(|mark| matches!(mark, '.' | ',')) else {
            return Ok(value);
        };
        if mark == ',' && self.may_be_grouped(text) {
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

/// The nanoseconds in `text` times `unit`. It is a number whose `value` has been read. Its digits do not pass
/// through `f64` where they need not, so that every spelling of a time gives the same.
pub(super) fn nanoseconds(text: &str, value: f64, unit: Duration) -> Option<i64> {
    let (whole, decimals) = text.split_once(['.', ',']).unwrap_or((text, ""));
    let exactly = || {
        let digits: i128 = format!("{whole}{decimals}").parse().ok()?;
        let scale = 10_i128.checked_pow(decimals.len().try_into().ok()?)?;
        let scaled = digits.checked_mul(unit.as_nanos().try_into().ok()?)?;
        Some(scaled.checked_add(scale / 2)?.div_euclid(scale))
    };
    exactly().unwrap_or_else(|| (value * unit.as_nanos() as f64).round() as i128).try_into().ok()
}

fn has_thousands_marks(text: &str) -> bool {
    let is_mark = |c: char| c.is_whitespace() || ".,'’".contains(c);
    let groups = || text.trim_start_matches('-').split(is_mark);
    groups().nth(1).is_some_and(|second| second.len() == 3)
        && groups().all(|group| group.parse::<u64>().is_ok())
}

/// Whether `text` has the form of `12,345`.
fn looks_grouped(text: &str, mark: char) -> bool {
    text.trim_start_matches('-').split_once(mark).is_some_and(|(high, low)| {
        (1..=3).contains(&high.len()) && !high.starts_with('0') && low.len() == 3
    })
}
