//! A part of a trace.

use std::collections::BTreeMap;
use std::str::Split;
use std::string::{String, ToString};
use std::vec::Vec;
use std::{format, io};

use super::{Event, EventKind, TraceError, Tracer};
use crate::info::{ModelInfo, ModelKind, Multiplicity};
use crate::{AnyTime, Path, Segment, Time};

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
    /// The models that pools have gained before the window, and still have. `None` before the first step.
    newcomers: Option<BTreeMap<Path, &'static ModelInfo>>,
}

#[derive(Debug)]
struct Wanted {
    path: String,
    is_found: bool,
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
    /// The rest of the wanted path below `segments`, with or without the root's name. It is empty if
    /// they lie inside the wanted model, and there is none if they part ways with it.
    fn below<'a>(&'a self, segments: &'a [Segment]) -> impl Iterator<Item = Split<'a, char>> {
        [segments, &segments[1..]].into_iter().filter_map(|segments| {
            let mut wanted = self.path.split('.');
            segments
                .iter()
                .zip(&mut wanted)
                .all(|(segment, wanted)| names(wanted, segment))
                .then_some(wanted)
        })
    }

    fn covers(&self, segments: &[Segment]) -> bool {
        self.below(segments).any(|mut rest| rest.next().is_none())
    }

    /// Whether the wanted model may turn up later, in a pool of the model of `event`.
    fn is_awaited_in(&self, event: &Event<'_>) -> bool {
        self.below(event.path.segments()).any(|rest| {
            let rest = Vec::from_iter(rest.filter_map(|segment| segment.split('[').next()));
            let mut pools =
                event.model.parts().iter().filter(|part| part.multiplicity == Multiplicity::Pool);
            pools.any(|pool| rest.first() == Some(&pool.name) && can_hold(pool.model(), &rest[1..]))
        })
    }
}

fn can_hold(model: &ModelInfo, names: &[&str]) -> bool {
    let Some((name, rest)) = names.split_first() else { return true };
    // An enum of models adds nothing to a path, and may hold itself.
    let (mut kinds, mut searched) = (std::vec![model], 0);
    while let Some(&kind) = kinds.get(searched) {
        for part in kind.parts() {
            let inside = part.model();
            if !matches!(kind.kind, ModelKind::OneOf(_)) {
                if part.name == *name && can_hold(inside, rest) {
                    return true;
                }
            } else if kinds.iter().all(|known| known.type_name() != inside.type_name()) {
                kinds.push(inside);
            }
        }
        searched += 1;
    }
    false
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

impl<T: Tracer> Filter<T> {
    fn is_open_at(&self, time: AnyTime) -> bool {
        self.window.is_none_or(|[first, last]| !(time < first || time > last))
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
        if let EventKind::Begin { .. } | EventKind::Step { .. } = event.kind {
            self.tracer.event(event)?;
            return if matches!(event.kind, EventKind::Step { .. }) {
                self.introduce_newcomers(event.time)
            } else {
                Ok(())
            };
        }
        let segments = event.path.segments();
        let mut is_wanted = self.paths.is_empty();
        for wanted in &mut self.paths {
            let is_inside = wanted.covers(segments);
            is_wanted |= is_inside;
            match event.kind {
                EventKind::Start { .. } => {
                    wanted.is_found |= is_inside || wanted.is_awaited_in(event)
                }
                // The wanted model goes with a member that it lies inside.
                EventKind::Removed { .. } => is_wanted |= wanted.below(segments).next().is_some(),
                _ => {}
            }
        }
        let is_in_time = self.is_open_at(event.time);
        match (event.kind, &mut self.newcomers) {
            _ if !is_wanted => {}
            _ if is_in_time => self.tracer.event(event)?,
            // A tracer has to meet a model before the window opens.
            (EventKind::Start { .. }, None) => self.tracer.event(event)?,
            (EventKind::Start { .. }, Some(newcomers)) => {
                _ = newcomers.insert(event.path.clone(), event.model)
            }
            (EventKind::Removed { .. }, Some(newcomers)) => {
                for gone in event.path.inside(newcomers) {
                    newcomers.remove(&gone);
                }
            }
            _ => {}
        }
        Ok(())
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
