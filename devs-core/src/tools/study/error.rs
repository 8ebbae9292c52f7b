//! Why a study, or its plot, could not be made.

use std::error::Error;
use std::fmt::{self, Display};
use std::path::Path;
use std::string::{String, ToString};

/// Why a study could not be run or plotted. The failure of a replication is not among these.
#[derive(Clone)]
pub struct StudyError(String);

impl StudyError {
    pub(super) fn new(reason: impl Display) -> Self {
        Self(reason.to_string())
    }

    pub(super) fn of_file(path: &Path, cause: impl Display) -> Self {
        Self::new(format_args!("{}: {cause}", path.display()))
    }
}

impl Display for StudyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The message, since this is what `main` and `unwrap` print.
impl fmt::Debug for StudyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for StudyError {}
