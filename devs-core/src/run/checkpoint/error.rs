//! Why a run could not be saved or restored.

use std::path::{Path, PathBuf};
use std::string::String;
use std::{fmt, io};

use crate::base::{Error, FormalismKind};

/// The kinds of [`CheckpointError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CheckpointErrorKind {
    /// The file could not be read or written.
    Io,
    /// It is no checkpoint, or has been cut short or changed.
    Damaged,
    /// A later release wrote it.
    NewerVersion,
    /// It holds another model.
    OtherModel,
    /// It holds a run under the other formalism.
    OtherFormalism,
    /// The run has stopped on an error, or serde cannot write the model or read it back.
    Unsavable,
}

/// Why a run could not be saved or restored. Its text names the file, if there is one.
pub struct CheckpointError {
    path: Option<PathBuf>,
    problem: Problem,
}

pub(super) enum Problem {
    Io(io::Error),
    NoCheckpoint,
    Cut,
    Changed,
    NewerVersion { found: u32, latest: u32 },
    OtherModel(String),
    OtherFormalism { saved: FormalismKind, wanted: FormalismKind },
    Stopped(Error),
    Refused(String),
    NotReadBack(String),
}

impl CheckpointError {
    pub(super) fn new(path: &Path, problem: Problem) -> Self {
        Self { path: Some(path.to_path_buf()), problem }
    }

    pub(super) fn without_a_file(problem: Problem) -> Self {
        Self { path: None, problem }
    }

    #[cfg(feature = "partition")]
    pub(crate) fn unsavable(path: &Path, error: Error) -> Self {
        Self::new(path, Problem::Stopped(error))
    }

    /// What went wrong.
    pub fn kind(&self) -> CheckpointErrorKind {
        match self.problem {
            Problem::Io(_) => CheckpointErrorKind::Io,
            Problem::NoCheckpoint | Problem::Cut | Problem::Changed => CheckpointErrorKind::Damaged,
            Problem::NewerVersion { .. } => CheckpointErrorKind::NewerVersion,
            Problem::OtherModel(_) => CheckpointErrorKind::OtherModel,
            Problem::OtherFormalism { .. } => CheckpointErrorKind::OtherFormalism,
            Problem::Stopped(_) | Problem::Refused(_) | Problem::NotReadBack(_) => {
                CheckpointErrorKind::Unsavable
            }
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::NoCheckpoint => f.write_str("this is not a checkpoint"),
            Self::Cut => f.write_str("the checkpoint is cut short"),
            Self::Changed => f.write_str("the checkpoint is corrupt: it fails its checksum"),
            Self::NewerVersion { found, latest } => write!(
                f,
                "the checkpoint has format version {found}, and this program reads up to {latest}; \
                 build it with a later devs-core"
            ),
            Self::OtherModel(how) => write!(f, "the checkpoint is of another model: {how}"),
            Self::OtherFormalism { saved, wanted } => {
                write!(
                    f,
                    "the run was saved under {saved:?} DEVS, and cannot go on under {wanted:?} DEVS"
                )
            }
            Self::Stopped(error) => write!(f, "nothing was saved: {error}"),
            Self::Refused(reason) => {
                write!(f, "nothing was saved, since serde refused the model {reason}")
            }
            Self::NotReadBack(reason) => write!(
                f,
                "nothing was saved, since the model would not be restored: {reason}. Look at the \
                 serde attributes there. Under `tag`, `untagged` and `flatten`, serde cannot read \
                 every type or tell every variant apart: remove the attribute, or use another type"
            ),
        }
    }
}

impl fmt::Display for CheckpointError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.path {
            Some(path) => write!(f, "{}: {}", path.display(), self.problem),
            None => self.problem.fmt(f),
        }
    }
}

/// The kind and the message, since this is what `main` and `unwrap` print.
impl fmt::Debug for CheckpointError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind())
    }
}

impl std::error::Error for CheckpointError {}
