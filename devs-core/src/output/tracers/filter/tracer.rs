//! The tracer that passes on some events.

use std::collections::BTreeMap;
use std::string::ToString;
use std::vec::Vec;
use std::{format, io};

use super::pattern::PathPattern;
use crate::base::info::ModelInfo;
use crate::base::{AnyTime, Path, Time, TraceError};
use crate::event::{Event, EventKind, Note, Tracer};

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
    paths: Vec<PathPattern>,
    window: Option<[AnyTime; 2]>,
    /// The models that pools have gained before the window, and still have. `None` before the first step.
    newcomers: Option<BTreeMap<Path, &'static ModelInfo>>,
}

impl<T> Filter<T> {
    /// A filter that passes everything to `tracer`.
    pub fn new(tracer: T) -> Self {
        Self { tracer, paths: Vec::new(), window: None, newcomers: None }
    }

    /// Passes the model at `path` and all inside it, besides those of earlier calls. The root's name
    /// may be left out, and a collection without an index stands for all its members. If no model is
    /// at `path`, the run ends with an error, unless a pool could come to hold one there.
    pub fn only(mut self, path: &str) -> Self {
        self.paths.push(PathPattern {
            path: path.trim().to_string(),
            is_met: false,
            may_appear: false,
        });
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

    /// The paths of [`only`](Self::only) at which no model has been so far.
    #[cfg(feature = "cli")]
    pub(crate) fn paths_never_met(&self) -> impl Iterator<Item = &str> {
        self.paths.iter().filter(|pattern| !pattern.is_met).map(|pattern| pattern.path.as_str())
    }
}

impl<T: Tracer> Filter<T> {
    fn is_open_at(&self, time: AnyTime) -> bool {
        self.window.is_none_or(|[first, last]| !(time < first || time > last))
    }

    fn is_early(&self, time: AnyTime) -> bool {
        self.window.is_some_and(|[first, _]| time < first)
    }

    /// Passes `note` on if it is of a wanted model, and not too late.
    fn pass_on(&mut self, time: AnyTime, path: &Path, note: Note<'_>) -> Result<(), TraceError> {
        let is_wanted = self.paths.is_empty()
            || self.paths.iter().any(|pattern| pattern.covers(path.segments()));
        if is_wanted && (self.is_early(time) || self.is_open_at(time)) {
            self.tracer.__note(note)
        } else {
            Ok(())
        }
    }

    fn tell_what_passes(&mut self) -> Result<(), TraceError> {
        self.paths.iter().try_for_each(|pattern| self.tracer.__note(Note::Only(&pattern.path)))?;
        self.window.map_or(Ok(()), |[first, _]| self.tracer.__note(Note::Since(first)))
    }

    fn introduce_newcomers(&mut self, time: AnyTime) -> Result<(), TraceError> {
        let is_open = self.is_open_at(time);
        let newcomers = self.newcomers.get_or_insert_default();
        while is_open && let Some((path, model)) = newcomers.pop_first() {
            self.tracer.event(&Event { time, path: &path, model, kind: EventKind::Start {} })?;
        }
        Ok(())
    }
}

impl<T: Tracer> Tracer for Filter<T> {
    fn event(&mut self, event: &Event<'_>) -> Result<(), TraceError> {
        // These two are nobody's, and a tracer counts the steps.
        match event.kind {
            EventKind::Begin { .. } => {
                self.tracer.event(event)?;
                return self.tell_what_passes();
            }
            EventKind::Step { .. } => {
                self.tracer.event(event)?;
                return self.introduce_newcomers(event.time);
            }
            _ => {}
        }
        let segments = event.path.segments();
        let mut is_wanted = self.paths.is_empty();
        for pattern in &mut self.paths {
            let is_inside = pattern.covers(segments);
            is_wanted |= is_inside;
            match event.kind {
                EventKind::Start { .. } => {
                    pattern.is_met |= is_inside;
                    pattern.may_appear = pattern.may_appear || pattern.may_appear_in(event);
                }
                // The wanted model goes with a member that it lies inside.
                EventKind::Removed { .. } => is_wanted |= pattern.below(segments).next().is_some(),
                _ => {}
            }
        }
        let is_in_time = self.is_open_at(event.time);
        if is_wanted && self.is_early(event.time) {
            self.tracer.__note(Note::Early(event))?;
        }
        match (event.kind, &mut self.newcomers) {
            _ if !is_wanted => {}
            _ if is_in_time => self.tracer.event(event)?,
            // A tracer has to meet a model before the window opens.
            (EventKind::Start { .. }, None) => self.tracer.event(event)?,
            (EventKind::Start { .. }, Some(newcomers)) => {
                _ = newcomers.insert(event.path.clone(), event.model)
            }
            (EventKind::Removed { .. }, Some(newcomers)) => event.path.remove_from(newcomers),
            _ => {}
        }
        Ok(())
    }

    fn __note(&mut self, note: Note<'_>) -> Result<(), TraceError> {
        match note {
            Note::Coupled { time, path, view, is_early } => {
                let is_early = is_early || self.is_early(time);
                self.pass_on(time, path, Note::Coupled { time, path, view, is_early })
            }
            Note::Early(event) => self.pass_on(event.time, event.path, note),
            Note::Renamed(_) => {
                // A path with the old name leads nowhere now, and the next flush says so.
                for pattern in &mut self.paths {
                    (pattern.is_met, pattern.may_appear) = (false, false);
                }
                self.tracer.__note(note).and_then(|()| self.tell_what_passes())
            }
            Note::Only(_) | Note::Since(_) | Note::Ended(_) => self.tracer.__note(note),
        }
    }

    fn flush(&mut self, now: AnyTime) -> Result<(), TraceError> {
        if let Some(PathPattern { path, .. }) =
            self.paths.iter().find(|pattern| !(pattern.is_met || pattern.may_appear))
        {
            let reason = format!(
                "no model is at `{path}`; a path is field names parted by dots, as in `farm.workers[2]`"
            );
            return Err(io::Error::new(io::ErrorKind::InvalidInput, reason).into());
        }
        self.tracer
            .flush(self.window.map(|[_, last]| last).filter(|&last| last < now).unwrap_or(now))
    }
}
