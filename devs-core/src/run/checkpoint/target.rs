//! Where a checkpoint is written.

use std::path::{Path, PathBuf};
use std::vec::Vec;

use super::error::{CheckpointError, Problem};
use super::file;
use crate::run::files::OutputFile;

/// The place of a checkpoint that is yet to be written.
pub(crate) struct Target {
    path: PathBuf,
    file: OutputFile,
}

impl Target {
    /// Fails now if no file can be made there, and not after a long run.
    pub(crate) fn open(path: &Path) -> Result<Self, CheckpointError> {
        match OutputFile::open_atomic(path) {
            Ok(file) => Ok(Self { path: path.into(), file }),
            Err(error) => Err(CheckpointError::new(path, Problem::Io(error))),
        }
    }

    pub(super) fn replace_with(
        mut self,
        body: Result<Vec<u8>, Problem>,
    ) -> Result<(), CheckpointError> {
        let written = body.and_then(|body| {
            file::write(&mut self.file, &body)
                .and_then(|()| self.file.commit())
                .map_err(Problem::Io)
        });
        written.map_err(|problem| CheckpointError::new(&self.path, problem))
    }
}
