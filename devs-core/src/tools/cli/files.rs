//! Where the program writes.

use std::boxed::Box;
use std::format;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::failure::Failure;
use super::options::Options;
use crate::base::Time;

/// A file whose errors name it. It is emptied at the first write, so that a run which fails before then
/// leaves an older one as it was.
pub(super) struct NamedFile {
    path: PathBuf,
    file: File,
    is_emptied: bool,
}

impl NamedFile {
    /// Fails now if the file cannot be written, and not after a long run.
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        let file = File::options().write(true).create(true).truncate(false).open(path);
        Ok(Self {
            file: file.map_err(|error| named(path, &error))?,
            path: path.to_path_buf(),
            is_emptied: false,
        })
    }

    fn emptied(&mut self) -> io::Result<&mut File> {
        // A pipe or a device has no length to cut.
        if !std::mem::replace(&mut self.is_emptied, true) && self.file.metadata()?.is_file() {
            self.file.set_len(0)?;
        }
        Ok(&mut self.file)
    }
}

impl Write for NamedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.emptied().and_then(|file| file.write(bytes)).map_err(|error| named(&self.path, &error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.emptied().and_then(File::flush).map_err(|error| named(&self.path, &error))
    }
}

fn named(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

pub(super) fn destination(file: Option<&Path>) -> io::Result<Box<dyn Write>> {
    Ok(match file {
        Some(path) => Box::new(NamedFile::open(path)?),
        None => Box::new(io::stdout().lock()),
    })
}

/// A checkpoint may be replaced by the next, and by nothing else.
pub(super) fn refuse_shared_files<T: Time>(
    Options { out, report, save, resume, .. }: &Options<T>,
) -> Result<(), Failure> {
    let place = |path: &Path| {
        let absolute = std::path::absolute(path).ok()?;
        path.canonicalize()
            .ok()
            .or_else(|| Some(absolute.parent()?.canonicalize().ok()?.join(path.file_name()?)))
    };
    let files = [("out", out), ("report", report), ("save", save), ("resume", resume)];
    let files = files.map(|(flag, path)| (flag, path.as_deref().and_then(place)));
    for (index, (flag, file)) in files.iter().enumerate().take(2) {
        if let Some((other, _)) =
            files[index + 1..].iter().find(|(_, other)| file.is_some() && other == file)
        {
            return Err(format!("`--{flag}` and `--{other}` name the same file").into());
        }
    }
    Ok(())
}
