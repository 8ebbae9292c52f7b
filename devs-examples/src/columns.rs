//! Reads named columns of numbers from a table, as people and spreadsheets save it.
//!
//! The header is the first row that names every wanted column, in any letter case, with commas,
//! semicolons or tabs between them. Rows above it, empty rows and other columns are passed over.

use std::path::{Path, PathBuf};

use csv::StringRecord;

const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];
const MOST_ROWS_ABOVE_HEADER: usize = 100;

/// Why a table could not be read. Its text names the file, and the line and column if there is one.
#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", path.display())]
pub struct ReadError {
    path: PathBuf,
    problem: Problem,
}

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Csv(#[from] csv::Error),
    #[error("no header names a column `{0}`")]
    MissingColumn(&'static str),
    #[error("line {line}, column `{}`: {}", refusal.column, refusal.reason)]
    Cell { line: usize, refusal: Refusal },
}

/// A number, and the column that it stands in.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    /// The number, which is finite.
    pub value: f64,
    column: &'static str,
}

/// What is wrong with one cell.
#[derive(Debug)]
pub struct Refusal {
    column: &'static str,
    reason: String,
}

impl Cell {
    /// Refuses this cell for a reason that the caller knows.
    pub fn refuse(self, reason: impl Into<String>) -> Refusal {
        Refusal { column: self.column, reason: reason.into() }
    }
}

/// Reads the columns `names`, which are in lower case, and makes a value of each row.
///
/// # Errors
///
/// If the file cannot be read, a column is missing, a cell is no number, or `make` refuses one.
pub fn read<T, const N: usize>(
    path: &Path,
    names: [&'static str; N],
    make: impl FnMut([Cell; N]) -> Result<T, Refusal>,
) -> Result<Vec<T>, ReadError> {
    let rows = std::fs::read(path).map_err(Problem::Io).and_then(|bytes| {
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        Table::find(&text, names)?.rows(make)
    });
    rows.map_err(|problem| ReadError { path: path.to_owned(), problem })
}

/// A table whose header has been read.
struct Table<'a, const N: usize> {
    text: &'a str,
    reader: csv::Reader<&'a [u8]>,
    /// Each wanted column, with its position in a row.
    columns: [(&'static str, usize); N],
    width: usize,
    numbers: Numbers,
}

impl<'a, const N: usize> Table<'a, N> {
    fn find(text: &'a str, names: [&'static str; N]) -> Result<Self, Problem> {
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
                if let Some(&column) = names.iter().find(|name| positions(&row, name).count() > 1) {
                    let reason = "two columns have this name; rename one".to_owned();
                    return Err(located(text, &row, Refusal { column, reason }));
                }
                let columns = std::array::from_fn(|k| (names[k], found[k].unwrap_or_default()));
                let numbers = Numbers { separator, decimal_mark: None };
                return Ok(Self { text, reader, columns, width: row.len(), numbers });
            }
        }
        let missing = likeliest.iter().position(Option::is_none).unwrap_or_default();
        Err(Problem::MissingColumn(names[missing]))
    }

    fn rows<T>(
        mut self,
        mut make: impl FnMut([Cell; N]) -> Result<T, Refusal>,
    ) -> Result<Vec<T>, Problem> {
        let (mut values, mut row) = (Vec::new(), StringRecord::new());
        while self.reader.read_record(&mut row)? {
            if row.iter().any(|cell| !cell.trim().is_empty()) {
                let value = self.cells(&row).and_then(&mut make);
                values.push(value.map_err(|refusal| located(self.text, &row, refusal))?);
            }
        }
        Ok(values)
    }

    fn cells(&mut self, row: &StringRecord) -> Result<[Cell; N], Refusal> {
        let mut cells = self.columns.map(|(column, _)| Cell { value: 0.0, column });
        let is_too_wide = row.iter().skip(self.width).any(|cell| !cell.trim().is_empty());
        for (cell, (_, position)) in cells.iter_mut().zip(self.columns) {
            if is_too_wide {
                return Err(cell.refuse("the row has more cells than the header"));
            }
            let text = row.get(position).unwrap_or_default().trim();
            cell.value = self.numbers.parse(text).map_err(|reason| cell.refuse(reason))?;
        }
        Ok(cells)
    }
}

fn positions(row: &StringRecord, name: &str) -> impl Iterator<Item = usize> {
    (0..row.len()).filter(move |&position| row[position].trim().eq_ignore_ascii_case(name))
}

fn located(text: &str, row: &StringRecord, refusal: Refusal) -> Problem {
    // The reader places a row just after the one before, ahead of any line breaks between them.
    let after_last_row = row.position().map_or(0, |position| position.byte() as usize);
    let from_row = text[after_last_row..].trim_start_matches(['\r', '\n']);
    let before = &text[..text.len() - from_row.len()];
    let breaks = before.matches(['\r', '\n']).count() - before.matches("\r\n").count();
    Problem::Cell { line: breaks + 1, refusal }
}

/// The way that one file writes numbers.
struct Numbers {
    separator: u8,
    decimal_mark: Option<char>,
}

impl Numbers {
    fn parse(&mut self, text: &str) -> Result<f64, String> {
        let value = text.replace(',', ".").parse().ok().filter(|value: &f64| value.is_finite());
        let value = value.ok_or_else(|| match text {
            "" => "the cell is empty".to_owned(),
            _ => format!("`{text}` is not a number"),
        })?;
        let Some(mark) = text.chars().find(|mark| matches!(mark, '.' | ',')) else {
            return Ok(value);
        };
        // A spreadsheet parts cells with semicolons where its decimal mark is the comma.
        let may_group = mark == ',' && self.separator != b';' && self.decimal_mark.is_none();
        if may_group && looks_grouped(text) {
            return Err(format!(
                "the comma in `{text}` may mark decimals or thousands; use a point"
            ));
        }
        match self.decimal_mark.replace(mark) {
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
