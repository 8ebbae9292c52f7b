//! The wanted columns of a text, and its rows.

use std::borrow::Cow;
use std::cell::Cell as Shared;
use std::format;
use std::string::ToString;
use std::vec::Vec;

use csv::StringRecord;

use super::error::{Problem, Reason, Refusal};
use super::layout::{self, Layout};
use super::numbers::Numbers;
use super::rows::{Rows, Separator};
use super::settings::{DateOrder, Settings};

/// A table whose header has been read.
pub(super) struct Table<'a> {
    text: &'a str,
    layout: Layout,
    pub columns: Vec<Column<'a>>,
    pub numbers: Numbers,
    /// It is stated, or the first column that settles it does so for the others.
    pub date_order: Shared<Option<DateOrder>>,
    pub settings: &'a Settings,
}

pub(super) struct Column<'a> {
    pub name: &'a str,
    position: usize,
    /// The position of its times of day, if it has only dates.
    time_of_day: Option<usize>,
}

impl<'a> Table<'a> {
    pub(super) fn find(
        mut text: &'a str,
        names: &[&'a str],
        settings: &'a Settings,
    ) -> Result<Self, Problem> {
        let partners = names.iter().filter_map(|name| settings.time_of_day(name));
        let wanted = Vec::from_iter(names.iter().copied().chain(partners));
        let layout = match &settings.header {
            Some(header) => layout::stated_layout(text, header),
            None => layout::find_header(text, &wanted),
        };
        let mut layout = match layout {
            Err(Problem::MissingColumn(name))
                if !settings.is_literal && !text.trim().is_empty() =>
            {
                let found = layout::likely_names(text)?;
                return Err(Problem::File(format!(
                    "no header names a column `{name}`; the likeliest has {found}"
                )));
            }
            other => other?,
        };
        if !settings.is_literal {
            text = layout::without_totals(text, &layout, settings.totals_have_a_gap)?;
            // A single column has no separator, so a comma in it belongs to its cell.
            if layout.width == 1 {
                layout.separator = Separator::Mark(b'\t');
            }
        }

        let position = |name: &str| {
            layout::positions(&layout.header, name)
                .next()
                .ok_or_else(|| Problem::MissingColumn(name.to_string()))
        };
        // A statement about a mistyped name would be lost in silence.
        let stated = settings.number_units.iter().map(|(name, _)| name);
        stated
            .chain(settings.times_of_day.iter().map(|(name, _)| name))
            .try_for_each(|name| position(name).map(drop))?;
        let mut columns = Vec::new();
        for &name in names {
            let time_of_day = settings.time_of_day(name).map(position).transpose()?;
            columns.push(Column { name, position: position(name)?, time_of_day });
        }
        let numbers = Numbers::new(layout.separator, settings.thousands_mark);
        Ok(Self {
            text,
            layout,
            columns,
            numbers,
            date_order: settings.date_order.into(),
            settings,
        })
    }

    /// The rows below the header.
    pub(super) fn rows(&self) -> Rows<'a> {
        let mut rows = Rows::new(self.text, self.layout.body, self.layout.separator);
        rows.skips_rules = !self.settings.is_literal;
        rows
    }

    /// Refuses a row whose cells may have slipped into other columns, or have swallowed other rows.
    pub(super) fn check(&self, rows: &Rows<'_>) -> Result<(), Refusal> {
        let Layout { separator, width, .. } = self.layout;
        let measure = if self.settings.header.is_some() { "first row" } else { "header" };
        let reason = if rows.has_open_quote() {
            "a cell begins with a quotation mark that it does not end with, and would swallow the next rows".to_string()
        } else if rows.row.iter().skip(width).any(|cell| !cell.trim().is_empty()) {
            format!("the row has more cells than the {measure}")
        } else if separator == Separator::Spaces && rows.row.len() < width {
            format!("the row has fewer cells than the {measure}")
        } else {
            return Ok(());
        };
        Err(self.columns[0].refuse(Reason::new(reason)))
    }
}

impl Column<'_> {
    /// Its cell in `row`, without the spaces around it.
    pub(super) fn text<'r>(&self, row: &'r StringRecord) -> Cow<'r, str> {
        let at = |position| row.get(position).unwrap_or_default().trim();
        match self.time_of_day.map(at) {
            None => at(self.position).into(),
            // A date must not pass for its midnight.
            Some("") => "".into(),
            Some(time) => {
                // A spreadsheet may save a date with its midnight.
                let date = at(self.position);
                let midnights = [" 00:00:00", "T00:00:00", " 00:00:00.000", " 0:00", " 00:00"];
                let date = midnights
                    .iter()
                    .find_map(|midnight| date.strip_suffix(midnight))
                    .unwrap_or(date);
                format!("{date} {time}").into()
            }
        }
    }

    pub(super) fn refuse(&self, reason: Reason) -> Refusal {
        Refusal { column: self.name.to_string(), reason }
    }
}
