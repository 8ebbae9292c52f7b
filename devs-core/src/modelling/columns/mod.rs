//! Recorded input: named columns of a table, as people and spreadsheets save it.
//!
//! ```no_run
//! use devs_core::columns;
//!
//! let jobs: Vec<(f64, f64)> =
//!     columns::read("jobs.csv", ["time", "size"], |[time, size]| Ok((time.time()?, size.number()?)))?;
//! # Ok::<(), columns::ReadError>(())
//! ```
//!
//! The header is the first row that names every wanted column, with no more than 100 rows above it.
//! Letter case, spaces and underscores in a name make no difference. Commas, semicolons or tabs part
//! the cells, which may be quoted. Empty rows and other columns are passed over. The text is UTF-8,
//! or UTF-16 with a byte-order mark.
//!
//! Numbers have a decimal point or a decimal comma, the same throughout, and no marks for thousands.

mod cell;
mod error;
mod table;

use std::path::Path;
use std::vec::Vec;

pub use cell::Cell;
use error::Problem;
pub use error::{ReadError, Refusal};
use table::Table;

/// Reads the columns `names`, and has `make` turn each row's cells into a value.
///
/// # Errors
///
/// If the file cannot be read, a column is missing, or `make` refuses a cell.
pub fn read<T, const N: usize>(
    path: impl AsRef<Path>,
    names: [&str; N],
    make: impl FnMut([Cell<'_>; N]) -> Result<T, Refusal>,
) -> Result<Vec<T>, ReadError> {
    const { assert!(N > 0, "name at least one column") };
    let rows = std::fs::read(&path).map_err(Problem::Io).and_then(|bytes| {
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        Table::find(&text, names)?.rows(make)
    });
    rows.map_err(|problem| ReadError { path: path.as_ref().to_path_buf(), problem })
}
