//! Writing a file so that no failure damages an older one.

mod output;
mod place;

pub(crate) use output::OutputFile;
#[cfg(feature = "cli")]
pub(crate) use place::{is_same_file, standard_stream_at};
