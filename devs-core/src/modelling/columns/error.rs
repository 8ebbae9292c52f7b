//! Why a table could not be read.

use std::error::Error;
use std::path::PathBuf;
use std::string::{String, ToString};
use std::{fmt, io};

use super::settings::Setting;

/// Why a table could not be read. Its text names the file, and the line and column if there is one.
pub struct ReadError {
    pub(super) path: PathBuf,
    pub(super) problem: Problem,
}

pub(super) enum Problem {
    Io(io::Error),
    MissingColumn(String),
    /// A fault of the whole file, or of what was stated about it.
    File(String),
    Cell {
        line: usize,
        refusal: Refusal,
    },
}

impl ReadError {
    /// What could be stated about the file so that it can be read, if that is the trouble.
    pub fn wanted_setting(&self) -> Option<Setting> {
        match &self.problem {
            Problem::Cell { refusal, .. } => refusal.reason.setting,
            Problem::Io(_) | Problem::MissingColumn(_) | Problem::File(_) => None,
        }
    }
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
    pub(super) reason: Reason,
}

#[derive(Clone, Debug)]
pub(super) struct Reason {
    text: String,
    setting: Option<Setting>,
}

impl Reason {
    pub(super) fn new(text: impl fmt::Display) -> Self {
        Self { text: text.to_string(), setting: None }
    }

    /// One that `setting` would remove. Its text says so.
    pub(super) fn wanting(setting: Setting, text: impl fmt::Display) -> Self {
        Self { setting: Some(setting), ..Self::new(text) }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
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
            Problem::File(reason) => f.write_str(reason),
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
