//! Why a study, or its plot, could not be made.

use std::error::Error;
use std::fmt::{self, Display};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::string::{String, ToString};
use std::sync::Arc;

/// Why a study could not be run or plotted. The failure of a replication is not among these.
///
/// If a file could not be read or written, the [`source`](Error::source) is the `io::Error`.
#[derive(Clone)]
pub struct StudyError {
    message: String,
    source: Option<Arc<dyn Error + Send + Sync>>,
}

// The source is never changed, so a panic cannot leave it half done.
impl UnwindSafe for StudyError {}
impl RefUnwindSafe for StudyError {}

impl StudyError {
    pub(super) fn new(reason: impl Display) -> Self {
        Self { message: reason.to_string(), source: None }
    }

    pub(super) fn caused_by(cause: impl Error + Send + Sync + 'static) -> Self {
        Self { message: cause.to_string(), source: Some(Arc::new(cause)) }
    }

    pub(super) fn of_io(path: &Path, cause: std::io::Error) -> Self {
        Self { message: Self::of_file(path, &cause).message, ..Self::caused_by(cause) }
    }

    pub(super) fn of_file(path: &Path, cause: impl Display) -> Self {
        Self::new(format_args!("{}: {cause}", path.display()))
    }
}

impl Display for StudyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// The message, since this is what `main` and `unwrap` print.
impl fmt::Debug for StudyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl Error for StudyError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        Some(self.source.as_deref()?)
    }
}
