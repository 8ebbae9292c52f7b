//! What every writer of CSV needs.

use std::borrow::Cow;
use std::{format, io};

/// Puts an apostrophe before a value that a spreadsheet would take for a formula.
pub(crate) fn as_text(value: &str) -> Cow<'_, str> {
    let is_formula = value.trim_start().starts_with(['=', '+', '-', '@'])
        && !value.parse().is_ok_and(f64::is_finite);
    if is_formula { format!("'{value}").into() } else { value.into() }
}

/// Unwraps an I/O error, whose kind tells a closed pipe from a full disk.
pub(crate) fn cause(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
