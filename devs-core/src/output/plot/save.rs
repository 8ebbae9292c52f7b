//! From a plot to its file.

use std::io::{self, Write};
use std::path::Path;

use crate::run::files::OutputFile;

/// An older file is replaced only by a whole plot.
pub(crate) fn save(svg: &str, path: &Path) -> io::Result<()> {
    OutputFile::write_whole(path, |file| file.write_all(svg.as_bytes()))
}
