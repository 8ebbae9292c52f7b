//! The ways in which one calendar time is written.

use jiff::civil::{DateTime, Time};
use jiff::fmt::strtime::{self, BrokenDownTime};
use jiff::tz::Offset;

use super::settings::DateOrder::{self, DayFirst, MonthFirst, YearFirst};

/// A way to write a date, which a time of day may follow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Spelling {
    pattern: &'static str,
    /// The order that it assumes, if the same text could have another.
    pub order: Option<DateOrder>,
}

/// A calendar time as it is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Written {
    pub local: DateTime,
    pub has_time_of_day: bool,
    pub offset: Option<Offset>,
}

const COMPACT: &str = "%Y%m%d";

const CERTAIN: [&str; 14] = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y.%m.%d",
    COMPACT,
    "%d-%b-%Y",
    "%d-%b-%y",
    "%d/%b/%Y",
    "%d/%b/%y",
    "%d %b %Y",
    "%d %B %Y",
    "%b %d, %Y",
    "%B %d, %Y",
    "%b %d %Y",
    "%a, %d %b %Y",
];

const UNCERTAIN: [(DateOrder, &[&str]); 3] = [
    (DayFirst, &["%d/%m/%Y", "%d.%m.%Y", "%d-%m-%Y", "%d/%m/%y", "%d.%m.%y", "%d-%m-%y"]),
    (MonthFirst, &["%m/%d/%Y", "%m.%d.%Y", "%m-%d-%Y", "%m/%d/%y", "%m.%d.%y", "%m-%d-%y"]),
    (YearFirst, &["%y-%m-%d", "%y/%m/%d"]),
];

impl Spelling {
    pub(super) const ISO: Self = Self { pattern: CERTAIN[0], order: None };

    pub(super) fn all() -> impl Iterator<Item = Self> {
        let uncertain = UNCERTAIN.into_iter().flat_map(|(order, patterns)| {
            patterns.iter().map(move |&pattern| Self { pattern, order: Some(order) })
        });
        CERTAIN.into_iter().map(|pattern| Self { pattern, order: None }).chain(uncertain)
    }

    pub(super) fn read(self, text: &str) -> Option<Written> {
        let (date, length) = BrokenDownTime::parse_prefix(self.pattern, text).ok()?;
        // `%Y` would take `26` for a year, and nanoseconds in an `i64` end in 2262.
        let date = date.to_date().ok().filter(|date| (1900..2200).contains(&date.year()))?;
        let rest = text.get(length..)?;
        let ends_here =
            if self.pattern == COMPACT { length == 8 } else { !rest.starts_with(char::is_numeric) };
        if !ends_here {
            return None;
        }
        if rest.is_empty() {
            return Some(Written {
                local: date.to_datetime(Time::midnight()),
                has_time_of_day: false,
                offset: None,
            });
        }
        let rest = rest.trim_start_matches(|c: char| c.is_whitespace() || "Tt,:_@".contains(c));
        let (clock, offset) = split_offset(rest)?;
        Some(Written {
            local: date.to_datetime(time_of_day(clock)?),
            has_time_of_day: true,
            offset,
        })
    }
}

fn split_offset(text: &str) -> Option<(&str, Option<Offset>)> {
    let (before, offset) = match text.find(['+', '-']) {
        Some(sign) => {
            let (before, written) = text.split_at(sign);
            let written = without_utc(written).unwrap_or(written);
            let read = |pattern| strtime::parse(pattern, written).ok()?.offset();
            (before, Some(["%:::z", "%z"].into_iter().find_map(read)?))
        }
        None => (text, None),
    };
    Some(match without_utc(before) {
        Some(clock) => (clock, offset.or(Some(Offset::UTC))),
        None => (before.trim_end(), offset),
    })
}

fn without_utc(text: &str) -> Option<&str> {
    ["Z", "z", "UTC", "GMT"].into_iter().find_map(|name| text.strip_suffix(name)).map(str::trim_end)
}

pub(super) fn time_of_day(text: &str) -> Option<Time> {
    // ISO 8601 allows a decimal comma, and some systems put a narrow space before `PM`.
    let text = text.replace(',', ".").replace(char::is_whitespace, " ").replace(".m.", "m");
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let pattern = match (text.matches(':').count(), text.ends_with(['m', 'M'])) {
        (2, false) => "%H:%M:%S%.f",
        (1, false) => "%H:%M",
        (2, true) => "%I:%M:%S%.f %p",
        (1, true) => "%I:%M %p",
        (0, true) => "%I.%M.%S%.f %p",
        (0, false) if digits == 6 => "%H%M%S%.f",
        (0, false) if digits == 4 => "%H%M",
        _ => return None,
    };
    strtime::parse(pattern, text).ok()?.to_time().ok()
}
