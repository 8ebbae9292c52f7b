//! JSON Lines.

use std::io::{self, BufWriter, Write};

use super::row::Rows;
use crate::base::{AnyTime, TraceError};
use crate::event::{Event, Tracer};

/// Writes each [row](super) as a JSON object on a line of its own. What a row lacks is `null`, and so
/// is the deadline of a passive state, since JSON has no infinity.
///
/// ```no_run
/// # use devs_core::prelude::*;
/// # #[atomic] #[derive(Clone, Debug)] enum Lamp { #[ta(2)] #[internal(Off)] On, Off }
/// let tracer = devs_core::export::JsonlTracer::new(std::fs::File::create("lamp.jsonl")?);
/// Simulator::classic(Lamp::On)?.trace(tracer).run()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct JsonlTracer<W: Write> {
    out: BufWriter<W>,
    rows: Rows,
}

impl<W: Write> JsonlTracer<W> {
    /// A tracer that writes to `out`, through a buffer of its own.
    pub fn new(out: W) -> Self {
        Self { out: BufWriter::new(out), rows: Rows::default() }
    }
}

impl<W: Write> Tracer for JsonlTracer<W> {
    fn event(&mut self, event: &Event<'_>) -> Result<(), TraceError> {
        self.rows.of(event, |row| {
            serde_json::to_writer(&mut self.out, &row).map_err(io::Error::from)?;
            Ok(writeln!(self.out)?)
        })
    }

    fn flush(&mut self, _: AnyTime) -> Result<(), TraceError> {
        Ok(self.out.flush()?)
    }
}
