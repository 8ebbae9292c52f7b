//! Where in a text the table is.

use std::string::{String, ToString};
use std::vec::Vec;
use std::{format, vec};

use csv::StringRecord;

use super::error::{Problem, Reason, Refusal};
use super::rows::{Rows, Separator, leading_comments};
use super::settings::is_same_name;

const MOST_ROWS_ABOVE_HEADER: usize = 100;
const MOST_NAMES_SHOWN: usize = 30;

/// A last row that begins with one of these sums up the others.
const TOTALS: [&str; 6] = ["total", "totals", "grand total", "sum", "summe", "gesamt"];

pub(super) struct Layout {
    pub separator: Separator,
    pub header: StringRecord,
    /// The byte at which the rows begin.
    pub body: usize,
    /// How many cells a row has.
    pub width: usize,
}

pub(super) fn find_header(text: &str, names: &[&str]) -> Result<Layout, Problem> {
    let mut likeliest = vec![false; names.len()];
    for separator in Separator::ALL {
        let mut rows = Rows::new(text, 0, separator);
        for _ in 0..=MOST_ROWS_ABOVE_HEADER {
            if !rows.advance()? {
                break;
            }
            let found = Vec::from_iter(
                names.iter().map(|name| positions(&rows.row, name).next().is_some()),
            );
            let count = |found: &[bool]| found.iter().filter(|&&is_found| is_found).count();
            if count(&found) == 0 || separator == Separator::Spaces && !heads_a_table(text, &rows)?
            {
                continue;
            }
            if found.contains(&false) {
                if count(&found) > count(&likeliest) {
                    likeliest = found;
                }
                continue;
            }
            if let Some(name) = names.iter().find(|name| positions(&rows.row, name).count() > 1) {
                let reason = Reason::new("two columns have this name; rename one");
                return Err(Problem::Cell {
                    line: rows.line(),
                    refusal: Refusal { column: name.to_string(), reason },
                });
            }
            return Ok(Layout {
                separator,
                body: rows.end,
                width: rows.row.len(),
                header: rows.row,
            });
        }
    }
    let missing = likeliest.iter().position(|is_found| !is_found).unwrap_or_default();
    Err(Problem::MissingColumn(names[missing].to_string()))
}

/// The text without a last row that sums up or counts the others.
pub(super) fn without_totals<'a>(
    text: &'a str,
    layout: &Layout,
    needs_a_gap: bool,
) -> csv::Result<&'a str> {
    let filled = text.trim_end_matches(|c: char| c.is_whitespace() || ",;|".contains(c));
    let Some(last) =
        filled.rfind(['\r', '\n']).map(|end| end + 1).filter(|&last| last >= layout.body)
    else {
        return Ok(text);
    };
    let mut rows = Rows::new(text, last, layout.separator);
    rows.advance()?;
    let label =
        rows.row.iter().map(|cell| cell.trim().trim_end_matches(':')).find(|cell| !cell.is_empty());
    let is_total = label.is_some_and(|label| TOTALS.iter().any(|total| is_same_name(label, total)));
    let is_count = text[last..].starts_with('(') && filled.ends_with(" rows)");
    let is_full = rows.row.iter().filter(|cell| !cell.trim().is_empty()).count() >= layout.width;
    Ok(if is_total && !(needs_a_gap && is_full) || is_count { &text[..last] } else { text })
}

/// Whether a line of words is a header, and not a title or a part of another kind of table.
fn heads_a_table(text: &str, words: &Rows<'_>) -> csv::Result<bool> {
    let mut below = Rows::new(text, words.end, Separator::Spaces);
    let has_marks = words.row.as_slice().contains([',', ';', '|']);
    Ok(!has_marks && below.advance_to_filled()? && below.row.len() == words.row.len())
}

/// The layout of a table without a header. Its separator must give the first row a cell for each name.
pub(super) fn stated_layout(text: &str, names: &[String]) -> Result<Layout, Problem> {
    let body = leading_comments(text);
    let mut fitting = Vec::new();
    for separator in Separator::ALL {
        let mut rows = Rows::new(text, body, separator);
        let width = if rows.advance_to_filled()? { rows.row.len() } else { names.len() };
        if width >= names.len() {
            fitting.push(Layout { separator, header: names.into(), body, width });
        }
    }
    // Commas may mark decimals, and spaces may stand in a date, so a rarer mark that fits goes before them.
    let is_rare = |layout: &Layout| {
        layout.width > 1 && matches!(layout.separator, Separator::Mark(b';' | b'\t' | b'|'))
    };
    let best = fitting.into_iter().rev().max_by_key(|layout| (is_rare(layout), layout.width > 1));
    best.ok_or_else(|| Problem::File(format!("the first row has fewer than {} cells", names.len())))
}

pub(super) fn positions(row: &StringRecord, name: &str) -> impl Iterator<Item = usize> {
    (0..row.len()).filter(move |&position| is_same_name(&row[position], name))
}

/// The cells of the row that looks most like a header: the first of the fullest ones at the top.
pub(super) fn likely_names(text: &str) -> csv::Result<String> {
    // A spreadsheet pads a title with empty cells.
    let filled = |row: &StringRecord| row.iter().filter(|cell| !cell.trim().is_empty()).count();
    let mut widest = StringRecord::new();
    for separator in Separator::ALL {
        let mut rows = Rows::new(text, 0, separator);
        let is_needed = separator != Separator::Spaces || widest.len() < 2;
        for _ in 0..10 {
            if is_needed && rows.advance_to_filled()? && filled(&rows.row) > filled(&widest) {
                widest = rows.row.clone();
            }
        }
    }
    let names = widest
        .iter()
        .take(MOST_NAMES_SHOWN)
        .map(|name| format!("`{:.40}`", name.trim().escape_debug().to_string()));
    Ok(Vec::from_iter(names).join(", "))
}
