//! The files that the flags name.

use std::boxed::Box;
use std::cell::RefCell;
use std::format;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::failure::Failure;
use super::flags::{Flag, Format};
use super::options::Options;
use crate::output::report::ImageFormat;
use crate::run::checkpoint::Target;
use crate::run::files::{OutputFile, is_same_file, standard_stream_at};

/// An [`OutputFile`] whose errors name it, and which can be committed while a tracer writes to it.
pub(super) struct NamedFile {
    pub path: PathBuf,
    file: RefCell<OutputFile>,
}

impl NamedFile {
    fn open(path: &Path) -> io::Result<Self> {
        let file = OutputFile::open(path).map_err(|error| named(path, &error))?;
        Ok(Self { path: path.into(), file: RefCell::new(file) })
    }

    pub(super) fn has_older_content(&self) -> bool {
        self.file.borrow().has_older_content()
    }

    pub(super) fn commit(&self) -> io::Result<()> {
        self.file.borrow_mut().commit().map_err(|error| named(&self.path, &error))
    }
}

impl Write for &NamedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.borrow_mut().write(bytes).map_err(|error| named(&self.path, &error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.borrow_mut().flush().map_err(|error| named(&self.path, &error))
    }
}

fn named(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

/// The files of `--out`, `--report` and `--map`.
pub(super) struct Files {
    out: Option<NamedFile>,
    pub report: Option<NamedFile>,
    pub map: Option<(ImageFormat, NamedFile)>,
    /// Without a trace, `--out` takes the results.
    is_traced: bool,
}

impl Files {
    /// Tries every file that is to be written, since the run may be long. It changes none.
    pub(super) fn open<T>(options: &Options<T>) -> Result<Self, Failure> {
        refuse_shared_files(options)?;
        options.save.as_deref().map(Target::open).transpose()?;
        let map = |path: &Path| io::Result::Ok((ImageFormat::of(path)?, NamedFile::open(path)?));
        Ok(Self {
            map: options.map.as_deref().map(map).transpose()?,
            report: options.report.as_deref().map(NamedFile::open).transpose()?,
            out: options.out.as_deref().map(NamedFile::open).transpose()?,
            is_traced: options.trace != Format::None,
        })
    }

    /// The file of `--out`, or else standard output.
    pub(super) fn out(&self) -> Box<dyn Write + '_> {
        match &self.out {
            Some(file) => Box::new(file),
            None => Box::new(io::stdout().lock()),
        }
    }

    pub(super) fn commit_out(&self) -> io::Result<()> {
        self.out.as_ref().map_or(Ok(()), NamedFile::commit)
    }

    /// The file that takes the trace, if one does.
    pub(super) fn trace(&self) -> Option<&NamedFile> {
        self.out.as_ref().filter(|_| self.is_traced)
    }

    /// A trace that replaces nothing can be watched as it grows.
    pub(super) fn show_trace(&self) -> io::Result<()> {
        self.trace().filter(|file| !file.has_older_content()).map_or(Ok(()), NamedFile::commit)
    }

    /// The results take the place of a trace, and else go where the trace does not.
    pub(super) fn results(&self) -> Box<dyn Write + '_> {
        match (self.is_traced, &self.out) {
            (false, _) => self.out(),
            (true, Some(_)) => Box::new(io::stdout().lock()),
            (true, None) => Box::new(io::stderr().lock()),
        }
    }
}

/// A checkpoint may be replaced by the next, and no other two flags may share a file.
fn refuse_shared_files<T>(options: &Options<T>) -> Result<(), Failure> {
    let files = [
        (Flag::Out, &options.out),
        (Flag::Report, &options.report),
        (Flag::Map, &options.map),
        (Flag::Input, &options.input),
        (Flag::Save, &options.save),
        (Flag::Resume, &options.resume),
    ];
    for (index, &(flag, path)) in files[..4].iter().enumerate() {
        for &(other_flag, other_path) in &files[index + 1..] {
            if let (Some(path), Some(other_path)) = (path, other_path)
                && is_same_file(path, other_path)
            {
                let [flag, other_flag] = [flag, other_flag].map(|flag| options.names.long(flag));
                return Err(format!("`--{flag}` and `--{other_flag}` name the same file").into());
            }
        }
    }
    if options.resume.as_deref().and_then(standard_stream_at).is_some() {
        let resume = options.names.long(Flag::Resume);
        return Err(
            format!("the program's output is redirected to the file of `--{resume}`").into()
        );
    }
    Ok(())
}
