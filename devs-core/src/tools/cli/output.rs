//! Where the program writes.

use std::boxed::Box;
use std::format;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Failure;
use super::options::{Language, Options};
use crate::base::Time;
use crate::base::info::ModelInfo;
use crate::output::diagram::Diagram;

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

pub(super) fn draw<T: Time>(
    root: &'static ModelInfo,
    language: Language,
    options: &Options<T>,
) -> Result<(), Failure> {
    let model = match options.only.as_slice() {
        [] => root,
        [path] => {
            let below_root = path.split_once('.').map_or("", |(_, below)| below);
            let is_rooted = path.split('.').next() == Some(root.root_name);
            let found =
                type_at(root, path).or_else(|| type_at(root, below_root).filter(|_| is_rooted));
            found.ok_or_else(|| format!("no model is at `{path}`"))?
        }
        _ => return Err("a diagram shows one model, so give `--only` once".into()),
    };
    let text = match language {
        Language::Dot => Diagram::of(model).dot(),
        Language::Mermaid => Diagram::of(model).mermaid(),
    };
    let mut out = destination(options.out.as_deref())?;
    Ok(out.write_all(text.as_bytes()).and_then(|()| out.flush())?)
}

/// Follows the names of components, or of the variants of an enum of models. Indices make no difference.
fn type_at(root: &'static ModelInfo, path: &str) -> Option<&'static ModelInfo> {
    path.split_terminator('.').try_fold(root, |model, segment| {
        Some(
            model.parts().iter().find(|part| segment.split('[').next() == Some(part.name))?.model(),
        )
    })
}
