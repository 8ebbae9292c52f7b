//! Quantities as CSV.

use std::io::Write;
use std::string::{String, ToString};
use std::vec::Vec;

use super::changes::Changes;
use super::row::Number;
use crate::base::{AnyTime, Path, TraceError};
use crate::event::{Event, EventKind, Note, Tracer};
use crate::output::spreadsheet::{as_text, cause};

/// Writes each change of a [quantity](super#quantities) as a row of CSV in UTF-8, under a header.
///
/// ```no_run
/// # use devs_core::prelude::*;
/// # #[atomic] #[derive(Clone, Debug)] enum Lamp { #[ta(2)] #[internal(Off)] On, Off }
/// let tracer = devs_core::export::QuantityTracer::new(std::fs::File::create("quantities.csv")?);
/// Simulator::classic(Lamp::On)?.trace(tracer).run()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct QuantityTracer<W: Write> {
    out: csv::Writer<W>,
    changes: Changes,
}

impl<W: Write> QuantityTracer<W> {
    /// A tracer that writes to `out`, through a buffer of its own.
    pub fn new(out: W) -> Self {
        Self { out: csv::Writer::from_writer(out), changes: Changes::default() }
    }

    fn write(
        &mut self,
        time: AnyTime,
        path: &Path,
        changes: Vec<(String, f64)>,
    ) -> Result<(), TraceError> {
        for (name, value) in changes {
            let value = Some(value).filter(|value| !value.is_nan());
            self.out
                .serialize((Number(time), as_text(&path.to_string()), as_text(&name), value))
                .map_err(cause)?;
        }
        Ok(())
    }
}

impl<W: Write> Tracer for QuantityTracer<W> {
    fn event(&mut self, event: &Event<'_>) -> Result<(), TraceError> {
        if let EventKind::Begin { .. } = event.kind {
            self.out.write_record(["time", "model", "quantity", "value"]).map_err(cause)?;
        }
        let changes = self.changes.in_event(event);
        self.write(event.time, event.path, changes)
    }

    fn __note(&mut self, note: Note<'_>) -> Result<(), TraceError> {
        let Note::Coupled { time, path, view, is_early: false } = note else { return Ok(()) };
        let changes = self.changes.in_view(path, view);
        self.write(time, path, changes)
    }

    fn flush(&mut self, _: AnyTime) -> Result<(), TraceError> {
        Ok(self.out.flush()?)
    }
}
