//! The tracer that films a space for an image.

use std::format;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::films::Films;
use super::image::{self, ImageFormat};
use crate::base::TraceError;
use crate::event::{Event, EventKind, Note, Tracer};
use crate::run::files::OutputFile;

const MOST_CELLS: usize = 1 << 24;

/// A tracer that draws a cell space as an image or an animation, in the colours of the report's map.
///
/// If the model has several spaces it draws the first, so choose another with a [`Filter`](crate::trace::Filter).
///
/// ```no_run
/// # use devs_core::prelude::*;
/// # fn film(forest: impl Model<Time = f64>) -> Result<(), Box<dyn std::error::Error>> {
/// let mut sim = Simulator::parallel(forest)?.trace(devs_core::report::Map::new());
/// sim.run_until(100.0)?;
/// sim.tracer().save("fire.gif")?;
/// # Ok(()) }
/// ```
#[derive(Debug, Default)]
pub struct Map(Films);

impl Map {
    /// An empty map, for [`Simulator::trace`](crate::Simulator::trace).
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws the space as it is now if `path` ends in `.png`, and the run so far if it ends in `.gif`.
    ///
    /// # Errors
    ///
    /// If the name has another ending, the model has no space, or the file cannot be written. An older file is then left
    /// as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let format = ImageFormat::of(path.as_ref())?;
        OutputFile::write_whole(path.as_ref(), |file| self.write(format, file))
    }

    pub(crate) fn write(&self, format: ImageFormat, out: impl Write) -> io::Result<()> {
        let Some(film) = self.0.all.iter().find(|film| !film.states.texts.is_empty()) else {
            return Err(io::Error::other(match self.0.left_out {
                0 => "there is no map to draw, since no cell space was traced".into(),
                _ => format!("a map has at most {MOST_CELLS} cells"),
            }));
        };
        let mut out = BufWriter::new(out);
        image::write(film, format, &mut out)?;
        out.flush()
    }
}

impl Tracer for Map {
    fn event(&mut self, event: &Event<'_>) -> Result<(), TraceError> {
        if let EventKind::Begin { .. } = event.kind {
            self.0 = Films::new(MOST_CELLS);
        }
        self.0.event(event)
    }

    fn __note(&mut self, note: Note<'_>) -> Result<(), TraceError> {
        self.0.__note(note)?;
        if let Note::Renamed(begin) = note { self.event(begin) } else { Ok(()) }
    }
}
