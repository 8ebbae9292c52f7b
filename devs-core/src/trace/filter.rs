//! A part of a trace.

use std::string::{String, ToString};
use std::vec::Vec;
use std::{format, io};

use super::{Event, EventKind, TraceError, Tracer};
use crate::{AnyTime, Segment, Time};

/// Passes a tracer the events of some models, or of a window of time.
///
/// ```
/// use devs_core::trace::{Filter, TextTracer};
///
/// let tracer = Filter::new(TextTracer::stdout()).only("farm.workers[2]").between(10.0, 20.0);
/// ```
#[derive(Debug)]
#[must_use]
pub struct Filter<T> {
    tracer: T,
    paths: Vec<Wanted>,
    window: Option<[AnyTime; 2]>,
}

#[derive(Debug)]
struct Wanted {
    path: String,
    is_found: bool,
}

impl<T> Filter<T> {
    /// A filter that passes everything to `tracer`.
    pub fn new(tracer: T) -> Self {
        Self { tracer, paths: Vec::new(), window: None }
    }

    /// Passes the model at `path` and all inside it, besides those of earlier calls. The root's name
    /// may be left out, and a collection without an index stands for all its members. If no model is
    /// at `path`, the run ends with an error.
    pub fn only(mut self, path: &str) -> Self {
        self.paths.push(Wanted { path: path.trim().to_string(), is_found: false });
        self
    }

    /// Passes what happens from `first` through `last`.
    pub fn between<U: Time>(mut self, first: U, last: U) -> Self {
        self.window = Some([first.into(), last.into()]);
        self
    }

    /// The tracer behind the filter.
    pub fn inner(&self) -> &T {
        &self.tracer
    }

    /// Gives that tracer back.
    pub fn into_inner(self) -> T {
        self.tracer
    }
}

impl Wanted {
    fn covers(&self, segments: &[Segment]) -> bool {
        let leads = |segments: &[Segment]| {
            let mut segments = segments.iter();
            self.path
                .split('.')
                .all(|wanted| segments.next().is_some_and(|segment| names(wanted, segment)))
        };
        leads(segments) || segments.get(1..).is_some_and(leads)
    }
}

fn names(wanted: &str, segment: &Segment) -> bool {
    match wanted.strip_suffix(']').and_then(|open| open.split_once('[')) {
        Some((name, index)) => {
            name == segment.name()
                && index.parse().is_ok_and(|index| segment.index() == Some(index))
        }
        None => wanted == segment.name(),
    }
}

impl<T: Tracer> Tracer for Filter<T> {
    fn event(&mut self, event: &Event<'_>) -> Result<(), TraceError> {
        // These two are nobody's, and a tracer counts the steps.
        if let EventKind::Begin { .. } | EventKind::Step { .. } = event.kind {
            return self.tracer.event(event);
        }
        let mut is_wanted = self.paths.is_empty();
        for wanted in self.paths.iter_mut().filter(|wanted| wanted.covers(event.path.segments())) {
            (wanted.is_found, is_wanted) = (true, true);
        }
        // A tracer has to meet a model before the window opens.
        let is_in_time = matches!(event.kind, EventKind::Start { .. })
            || self.window.is_none_or(|[first, last]| !(event.time < first || event.time > last));
        if is_wanted && is_in_time { self.tracer.event(event) } else { Ok(()) }
    }

    fn flush(&mut self, now: AnyTime) -> Result<(), TraceError> {
        if let Some(Wanted { path, .. }) = self.paths.iter().find(|wanted| !wanted.is_found) {
            let reason = format!(
                "no model is at `{path}`; a path is field names parted by dots, as in `farm.workers[2]`"
            );
            return Err(io::Error::new(io::ErrorKind::InvalidInput, reason).into());
        }
        self.tracer
            .flush(self.window.map(|[_, last]| last).filter(|&last| last < now).unwrap_or(now))
    }
}
