//! The header, and the rows below it.

use std::string::ToString;
use std::vec::Vec;

use csv::StringRecord;

use super::cell::{Cell, Column, Numbers};
use super::error::{Problem, Refusal};

const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];
const MOST_ROWS_ABOVE_HEADER: usize = 100;

/// A table whose header has been read.
pub(super) struct Table<'a, const N: usize> {
    text: &'a str,
    reader: csv::Reader<&'a [u8]>,
    columns: [Column<'a>; N],
    width: usize,
    numbers: Numbers,
}

impl<'a, const N: usize> Table<'a, N> {
    pub(super) fn find(text: &'a str, names: [&'a str; N]) -> Result<Self, Problem> {
        let mut likeliest = [None; N];
        for separator in SEPARATORS {
            let mut reader = csv::ReaderBuilder::new()
                .delimiter(separator)
                .has_headers(false)
                .flexible(true)
                .from_reader(text.as_bytes());
            let mut row = StringRecord::new();
            for _ in 0..=MOST_ROWS_ABOVE_HEADER {
                if !reader.read_record(&mut row)? {
                    break;
                }
                let found = names.map(|name| positions(&row, name).next());
                if found.iter().flatten().count() > likeliest.iter().flatten().count() {
                    likeliest = found;
                }
                if found.contains(&None) {
                    continue;
                }
                if let Some(name) = names.iter().find(|name| positions(&row, name).count() > 1) {
                    let reason = "two columns have this name; rename one".to_string();
                    return Err(located(text, &row, Refusal { column: name.to_string(), reason }));
                }
                let columns = std::array::from_fn(|k| Column {
                    name: names[k],
                    position: found[k].unwrap_or_default(),
                    latest_time: None.into(),
                });
                let numbers = Numbers { separator, decimal_mark: None.into() };
                return Ok(Self { text, reader, columns, width: row.len(), numbers });
            }
        }
        let missing = likeliest.iter().position(Option::is_none).unwrap_or_default();
        Err(Problem::MissingColumn(names[missing].to_string()))
    }

    pub(super) fn rows<T>(
        mut self,
        mut make: impl FnMut([Cell<'_>; N]) -> Result<T, Refusal>,
    ) -> Result<Vec<T>, Problem> {
        let mut values = Vec::new();
        let mut row = StringRecord::new();
        while self.reader.read_record(&mut row)? {
            if row.iter().any(|cell| !cell.trim().is_empty()) {
                let value = self.cells(&row).and_then(&mut make);
                values.push(value.map_err(|refusal| located(self.text, &row, refusal))?);
            }
        }
        Ok(values)
    }

    fn cells<'r>(&'r self, row: &'r StringRecord) -> Result<[Cell<'r>; N], Refusal> {
        let cells = self.columns.each_ref().map(|column| {
            let text = row.get(column.position).unwrap_or_default().trim();
            Cell { text, column, numbers: &self.numbers }
        });
        if row.iter().skip(self.width).any(|cell| !cell.trim().is_empty()) {
            return Err(cells[0].refuse("the row has more cells than the header"));
        }
        Ok(cells)
    }
}

fn positions(row: &StringRecord, name: &str) -> impl Iterator<Item = usize> {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|&c| !c.is_whitespace() && c != '_').flat_map(char::to_lowercase)
    }
    (0..row.len()).filter(move |&position| letters(&row[position]).eq(letters(name)))
}

fn located(text: &str, row: &StringRecord, refusal: Refusal) -> Problem {
    // The reader places a row just after the one before, ahead of any line breaks between them.
    let after_last_row = row.position().map_or(0, |position| position.byte() as usize);
    let from_row = text[after_last_row..].trim_start_matches(['\r', '\n']);
    let before = &text[..text.len() - from_row.len()];
    let breaks = before.matches(['\r', '\n']).count() - before.matches("\r\n").count();
    Problem::Cell { line: breaks + 1, refusal }
}
