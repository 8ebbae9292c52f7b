//! What a path leads to.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

/// Linux gives up on a path after this many.
const MOST_LINKS: usize = 40;

pub(super) enum Place {
    /// A regular file or a free name, as an absolute path without symbolic links.
    Name(PathBuf),
    /// A device, a pipe, or a file that the process was given open. It cannot be replaced.
    Stream(#[cfg_attr(not(any(feature = "cli", feature = "study")), allow(dead_code))] File),
}

impl Place {
    /// Fails if what is at `path` may not be written. At a FIFO it waits for a reader.
    pub(super) fn of(path: &Path) -> io::Result<Self> {
        if let Some(stream) = standard_stream_at(path) {
            return stream.as_file().try_clone().map(Self::Stream);
        }
        let file = match File::options().append(true).open(path) {
            Ok(file) => file,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return follow_links(path)?.map(Self::Name).ok_or(error);
            }
            Err(error) => return Err(error),
        };
        if !file.metadata()?.is_file() {
            return Ok(Self::Stream(file));
        }
        Ok(follow_links(path)?.map_or(Self::Stream(file), Self::Name))
    }
}

/// Standard output or standard error, if it is redirected to the regular file at `path`.
pub(crate) fn standard_stream_at(path: &Path) -> Option<Handle> {
    // To open a FIFO for reading would wait for a writer.
    let file = path.is_file().then(|| Handle::from_path(path))?.ok()?;
    [Handle::stdout(), Handle::stderr()].into_iter().flatten().find(|stream| *stream == file)
}

/// Whether both paths lead to one regular file, which need not exist yet.
#[cfg(any(feature = "cli", feature = "study"))]
pub(crate) fn is_same_file(first: &Path, second: &Path) -> bool {
    if first.exists() {
        return first.is_file()
            && second.is_file()
            && same_file::is_same_file(first, second).unwrap_or(false);
    }
    match (follow_links(first), follow_links(second)) {
        (Ok(Some(first)), Ok(Some(second))) => first == second,
        _ => false,
    }
}

/// The name at the end of the symbolic links from `path`, or `None` if they lead to an open
/// descriptor, as `/dev/fd/3` does. Unlike `canonicalize`, it follows a link that dangles.
fn follow_links(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..=MOST_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), file_name(&path)) else {
            return Err(io::ErrorKind::IsADirectory.into());
        };
        let folder = folder.canonicalize()?;
        if folder.starts_with("/proc") || folder == Path::new("/dev/fd") {
            return Ok(None);
        }
        path = folder.join(name);
        if !path.is_symlink() {
            return Ok(Some(path));
        }
        path = folder.join(fs::read_link(&path)?);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// The last name in `path`, unless a separator after it asks for a folder.
fn file_name(path: &Path) -> Option<&std::ffi::OsStr> {
    let name = path.file_name()?;
    path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes()).then_some(name)
}
