//! Writing a file so that no failure damages an older one.

mod output;
mod place;

pub(crate) use output::OutputFile;
#[cfg(any(feature = "cli", feature = "study"))]
pub(crate) use place::is_same_file;
#[cfg(feature = "cli")]
pub(crate) use place::standard_stream_at;
