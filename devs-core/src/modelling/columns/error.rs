//! Why a table could not be read.

use std::error::Error;
use std::path::PathBuf;
use std::string::String;
use std::{fmt, io};

/// Why a table could not be read. Its text names the file, and the line and column if there is one.
pub struct ReadError {
    pub(super) path: PathBuf,
    pub(super) problem: Problem,
}

pub(super) enum Problem {
    Io(io::Error),
    MissingColumn(String),
    Cell { line: usize, refusal: Refusal },
}

impl From<csv::Error> for Problem {
    fn from(error: csv::Error) -> Self {
        Self::Io(error.into())
    }
}

/// What is wrong with one cell. [`Cell::refuse`](super::Cell::refuse) makes one.
#[derive(Debug)]
pub struct Refusal {
    pub(super) column: String,
    pub(super) reason: String,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "column `{}`: {}", self.column, self.reason)
    }
}

impl Error for Refusal {}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.path.display())?;
        match &self.problem {
            Problem::Io(error) => error.fmt(f),
            Problem::MissingColumn(name) => write!(f, "no header names a column `{name}`"),
            Problem::Cell { line, refusal } => write!(f, "line {line}, {refusal}"),
        }
    }
}

/// The message, since this is what `main` and `unwrap` print.
impl fmt::Debug for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Error for ReadError {}
