//! Where a checkpoint is written.

use std::io;
use std::path::{Path, PathBuf};
use std::vec::Vec;

use atomic_write_file::AtomicWriteFile;

use super::error::{CheckpointError, Problem};
use super::file;

/// The place of a checkpoint that is yet to be written.
pub(crate) struct Target(PathBuf);

impl Target {
    /// Fails now if no file can be made there, and not after a long run.
    pub(crate) fn open(path: &Path) -> Result<Self, CheckpointError> {
        let checked = match path.metadata() {
            // A rename would put a file in the place of a device.
            Ok(found) if !found.is_file() => Err(io::Error::other("this is not a regular file")),
            _ => AtomicWriteFile::open(path).and_then(AtomicWriteFile::discard),
        };
        checked
            .map(|()| Self(path.into()))
            .map_err(|error| CheckpointError::new(path, Problem::Io(error)))
    }

    pub(super) fn replace_with(
        self,
        body: Result<Vec<u8>, Problem>,
    ) -> Result<(), CheckpointError> {
        let write = |body: Vec<u8>| {
            let mut out = AtomicWriteFile::open(&self.0)?;
            file::write(&mut out, &body)?;
            out.commit()
        };
        let written = body.and_then(|body| write(body).map_err(Problem::Io));
        written.map_err(|problem| CheckpointError::new(&self.0, problem))
    }
}
