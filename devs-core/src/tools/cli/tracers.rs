//! The tracers that the flags ask for.

use std::boxed::Box;
use std::io::Write;

use super::flags::Format;
use super::options::Options;
use super::pause::Pause;
use crate::base::{AnyTime, Time, TraceError};
use crate::event::{Event, EventKind, Note, Tracer};
use crate::output::export::{CsvTracer, JsonlTracer, QuantityTracer, VcdTracer};
use crate::output::report::{Map, Report};
use crate::output::tracers::{Filter, ProtocolTracer, TextTracer};

type Tracers<'a> = Filter<(Option<Box<dyn Tracer + 'a>>, &'a mut Pictures)>;

/// The tracers that write their files after the run.
pub(super) type Pictures = (Option<Report>, Option<Map>);

/// A shuffled run counts as traced, so that no program has to compile its model a third time.
pub(super) fn needs_events<T>(options: &Options<T>) -> bool {
    options.shows_events() || !options.only.is_empty() || options.shuffle.is_some()
}

/// The trace and the pictures behind `--only` and `--since`, or `None` if nothing needs the events.
pub(super) fn tracers<'a, T: Time>(
    out: Box<dyn Write + 'a>,
    pictures: &'a mut Pictures,
    pause: &'a Pause,
    options: &Options<T>,
) -> Option<Tracers<'a>> {
    if !needs_events(options) {
        return None;
    }
    let mut trace: Option<Box<dyn Tracer>> = match options.trace {
        Format::Text => Some(Box::new(TextTracer::new(out))),
        Format::Jsonl => Some(Box::new(JsonlTracer::new(out))),
        Format::Csv if options.quantities => Some(Box::new(QuantityTracer::new(out))),
        Format::Csv => Some(Box::new(CsvTracer::new(out))),
        Format::Vcd => {
            let tracer = VcdTracer::new(out).timescale(options.timescale);
            Some(Box::new(if options.quantities { tracer.with_quantities() } else { tracer }))
        }
        Format::Protocol => Some(Box::new(ProtocolTracer::text(out))),
        Format::None => None,
    };
    if options.save.is_some() {
        trace =
            trace.map(|tracer| Box::new(PausingOnError { tracer, pause, has_stepped: false }) as _);
    }
    let mut filter = Filter::new((trace, pictures));
    for path in &options.only {
        filter = filter.only(path);
    }
    if let Some(since) = options.since {
        filter = filter.between(since, Time::INFINITY);
    }
    Some(filter)
}

/// A tracer's error would end the run within a step, where it cannot be saved. This lets the step
/// finish untraced, and pauses the run after it.
struct PausingOnError<'a> {
    tracer: Box<dyn Tracer + 'a>,
    pause: &'a Pause,
    /// Before the first step there is nothing to save.
    has_stepped: bool,
}

impl PausingOnError<'_> {
    fn attempt(
        &mut self,
        call: impl FnOnce(&mut dyn Tracer) -> Result<(), TraceError>,
    ) -> Result<(), TraceError> {
        if self.pause.trace_error().is_some() {
            return Ok(());
        }
        match call(&mut self.tracer) {
            Err(error) if self.has_stepped => {
                self.pause.request_after(error);
                Ok(())
            }
            outcome => outcome,
        }
    }
}

impl Tracer for PausingOnError<'_> {
    fn event(&mut self, event: &Event<'_>) -> Result<(), TraceError> {
        self.has_stepped |= matches!(event.kind, EventKind::Step { .. });
        self.attempt(|tracer| tracer.event(event))
    }

    fn __note(&mut self, note: Note<'_>) -> Result<(), TraceError> {
        self.attempt(|tracer| tracer.__note(note))
    }

    fn flush(&mut self, now: AnyTime) -> Result<(), TraceError> {
        self.attempt(|tracer| tracer.flush(now))
    }
}
