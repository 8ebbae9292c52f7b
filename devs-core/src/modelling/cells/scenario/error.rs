//! Why a scenario cannot be used.

use std::error::Error;
use std::fmt;
use std::path::{Path, PathBuf};
use std::string::{String, ToString};

/// Why a scenario cannot be used. Its text names the file and the key, as in `cells.infected.state.i`.
#[derive(Clone)]
pub struct ScenarioError {
    file: Option<PathBuf>,
    key: String,
    reason: String,
}

impl ScenarioError {
    /// An empty `key` stands for the whole file.
    pub(super) fn new(key: impl fmt::Display, reason: impl fmt::Display) -> Self {
        Self { file: None, key: key.to_string(), reason: reason.to_string() }
    }

    pub(super) fn in_file(self, file: Option<&Path>) -> Self {
        Self { file: file.map(Path::to_path_buf), ..self }
    }
}

impl fmt::Display for ScenarioError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", file.display())?;
        }
        if !self.key.is_empty() {
            write!(f, "`{}`: ", self.key)?;
        }
        f.write_str(&self.reason)
    }
}

/// The message, since this is what `main` and `unwrap` print.
impl fmt::Debug for ScenarioError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Error for ScenarioError {}
