//! From a file to values.

use std::path::Path;
use std::vec::Vec;

use super::cell::Cell;
use super::error::{Problem, ReadError, Refusal};
use super::table::Table;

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
