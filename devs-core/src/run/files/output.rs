//! A file that takes the place of an older one only when it is whole.

use std::fs::File;
use std::io::ErrorKind::{PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile, PersistError};

use super::place::Place;

/// What is written goes to a draft beside the file, until [`commit`](Self::commit) renames the
/// draft. To drop it before then leaves everything as it was.
///
/// Symbolic links are followed, and an older file's permissions and owner are kept. A device or a
/// pipe is written directly.
pub(crate) struct OutputFile {
    state: State,
    /// After a failed write, the draft has a gap.
    has_failed: bool,
}

enum State {
    /// The draft is made at the first write, so that a long run leaves none if it is killed.
    Pending {
        target: Target,
        draft: Option<NamedTempFile>,
    },
    Direct(File),
}

struct Target {
    path: PathBuf,
    /// Whether the draft is copied into a file that cannot be renamed over: one in a read-only folder,
    /// or one that is mounted by itself.
    may_copy: bool,
}

impl OutputFile {
    /// Fails now if `path` cannot be written, and not after a long run. It changes nothing.
    #[cfg(any(
        feature = "explore",
        feature = "cli",
        feature = "fit",
        feature = "report",
        feature = "study",
        all(feature = "blocks", feature = "csv")
    ))]
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        match Place::of(path)? {
            Place::Name(path) => Self::pending(Target { path, may_copy: true }),
            Place::Stream(file) => Ok(Self { state: State::Direct(file), has_failed: false }),
        }
    }

    /// Writes a whole file at once. An error names it.
    #[cfg(any(
        feature = "explore",
        feature = "fit",
        feature = "report",
        feature = "study",
        all(feature = "blocks", feature = "csv")
    ))]
    pub(crate) fn write_whole(
        path: &Path,
        write: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        let written =
            Self::open(path).and_then(|mut file| write(&mut file).and_then(|()| file.commit()));
        written.map_err(|error| {
            io::Error::new(error.kind(), std::format!("{}: {error}", path.display()))
        })
    }

    /// Opens a file that is at all times either the older one or the whole new one, and refuses a
    /// place where that cannot be had.
    #[cfg(feature = "serde")]
    pub(crate) fn open_atomic(path: &Path) -> io::Result<Self> {
        if path.exists() && !path.is_file() {
            return Err(io::Error::other("this is not a regular file"));
        }
        match Place::of(path)? {
            Place::Name(path) => Self::pending(Target { path, may_copy: false }),
            Place::Stream(_) => {
                Err(io::Error::other("this file is open as a stream of the program"))
            }
        }
    }

    fn pending(target: Target) -> io::Result<Self> {
        target.new_draft()?;
        Ok(Self { state: State::Pending { target, draft: None }, has_failed: false })
    }

    /// Whether a commit would replace anything.
    #[cfg(feature = "cli")]
    pub(crate) fn has_older_content(&self) -> bool {
        let State::Pending { target, .. } = &self.state else { return false };
        target.path.metadata().is_ok_and(|older| older.len() > 0)
    }

    /// Puts what has been written in the file's place. Later writes add to the file itself.
    pub(crate) fn commit(&mut self) -> io::Result<()> {
        let State::Pending { target, draft } = &mut self.state else { return Ok(()) };
        if self.has_failed {
            return Err(io::Error::other("a write has failed, so the file is left as it was"));
        }
        let draft = draft.take().map_or_else(|| target.new_draft(), Ok)?;
        let file = target.replace_with(draft).inspect_err(|_| self.has_failed = true)?;
        self.state = State::Direct(file);
        Ok(())
    }

    fn file(&mut self) -> io::Result<&mut File> {
        Ok(match &mut self.state {
            State::Direct(file) => file,
            State::Pending { draft: Some(draft), .. } => draft.as_file_mut(),
            State::Pending { target, draft } => draft.insert(target.new_draft()?).as_file_mut(),
        })
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.file().and_then(|file| file.write_all(bytes));
        self.has_failed |= written.is_err();
        written.map(|()| bytes.len())
    }

    /// A `File` has no buffer.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Target {
    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    fn new_draft(&self) -> io::Result<NamedTempFile> {
        let mut builder = Builder::new();
        builder.prefix("devs-").suffix(".partial");
        let folder = self.folder();
        let Ok(older) = self.path.metadata() else {
            // A new file gets the usual permissions, where a temporary one would be private.
            return builder.make_in(folder, |path| File::create_new(path));
        };
        let draft = match builder.tempfile_in(folder) {
            Err(error) if self.is_copied_after(&error) => return builder.tempfile(),
            draft => draft?,
        };
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, but a member of its group may keep that.
            _ = fchown(&draft, None, Some(older.gid()));
            _ = fchown(&draft, Some(older.uid()), None);
        }
        draft.as_file().set_permissions(older.permissions())?;
        Ok(draft)
    }

    fn replace_with(&self, draft: NamedTempFile) -> io::Result<File> {
        // Or a power cut could leave the new name on a file whose content is not yet on the disk.
        draft.as_file().sync_all()?;
        if draft.path().parent() != self.path.parent() {
            return self.copy_from(draft);
        }
        match draft.persist(&self.path) {
            Ok(file) => {
                // This puts the new name on the disk too, on the systems that let a folder be opened.
                _ = File::open(self.folder()).and_then(|folder| folder.sync_all());
                Ok(file)
            }
            Err(PersistError { error, file }) if self.is_copied_after(&error) => {
                self.copy_from(file)
            }
            Err(PersistError { error, .. }) => Err(error),
        }
    }

    fn is_copied_after(&self, error: &io::Error) -> bool {
        self.may_copy
            && matches!(error.kind(), PermissionDenied | ReadOnlyFilesystem | ResourceBusy)
    }

    fn copy_from(&self, mut draft: NamedTempFile) -> io::Result<File> {
        draft.rewind()?;
        let mut file = File::create(&self.path)?;
        io::copy(draft.as_file_mut(), &mut file)?;
        Ok(file)
    }
}
