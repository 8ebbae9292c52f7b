//! CSV.

use std::fmt::Write as _;
use std::io::Write;
use std::string::String;

use super::row::{Row, Rows};
use crate::base::{AnyTime, TraceError};
use crate::event::{Event, EventKind, Tracer};
use crate::output::spreadsheet::{as_text, cause};

/// Writes the [rows](super) as CSV in UTF-8, under a header. What a row lacks is empty.
///
/// ```no_run
/// # use devs_core::prelude::*;
/// # #[atomic] #[derive(Clone, Debug)] enum Lamp { #[ta(2)] #[internal(Off)] On, Off }
/// let tracer = devs_core::export::CsvTracer::new(std::fs::File::create("lamp.csv")?);
/// Simulator::classic(Lamp::On)?.trace(tracer).run()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct CsvTracer<W: Write> {
    out: csv::Writer<W>,
    rows: Rows,
    /// The latest path as text. It is kept so that its buffer is used again.
    model: String,
}

impl<W: Write> CsvTracer<W> {
    /// A tracer that writes to `out`, through a buffer of its own.
    pub fn new(out: W) -> Self {
        // The crate would write a header only with a first row.
        Self {
            out: csv::WriterBuilder::new().has_headers(false).from_writer(out),
            rows: Rows::default(),
            model: String::new(),
        }
    }
}

impl<W: Write> Tracer for CsvTracer<W> {
    fn event(&mut self, event: &Event<'_>) -> Result<(), TraceError> {
        if let EventKind::Begin { .. } = event.kind {
            self.out
                .write_record(["time", "step", "model", "event", "port", "value", "next"])
                .map_err(cause)?;
        }
        self.rows.of(event, |Row { time, step, model, event, port, value, next }| {
            self.model.clear();
            write!(self.model, "{model}")?;
            let cells =
                (time, step, as_text(&self.model), event, port.map(as_text), as_text(value), next);
            Ok(self.out.serialize(cells).map_err(cause)?)
        })
    }

    fn flush(&mut self, _: AnyTime) -> Result<(), TraceError> {
        Ok(self.out.flush()?)
    }
}
