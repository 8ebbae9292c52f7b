//! The quantities whose values have changed.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::string::String;
use std::vec::Vec;

use crate::base::Path;
use crate::event::{Course, Quantities, View};
#[cfg(feature = "csv")]
use crate::event::{Event, EventKind};

#[derive(Debug, Default)]
pub(super) struct Changes(BTreeMap<Path, BTreeMap<String, f64>>);

impl Changes {
    /// Those of the model of `event`.
    #[cfg(feature = "csv")]
    pub(super) fn in_event(&mut self, event: &Event<'_>) -> Vec<(String, f64)> {
        match event.kind {
            EventKind::Initial { state, .. } | EventKind::Transition { state, .. } => {
                return self.in_view(event.path, state.view);
            }
            EventKind::Removed { .. } => event.path.remove_from(&mut self.0),
            _ => {}
        }
        Vec::new()
    }

    pub(super) fn in_view(&mut self, path: &Path, view: &dyn View) -> Vec<(String, f64)> {
        let mut changes = Vec::new();
        let mut text = String::new();
        let known = self.0.get(path);
        view.show_quantities(&mut Quantities::new(&mut |name, course: Course| {
            text.clear();
            _ = write!(text, "{name}");
            if known
                .and_then(|known| known.get(&text))
                .is_none_or(|last| last.total_cmp(&course.value()).is_ne())
            {
                changes.push((text.clone(), course.value()));
            }
        }));
        if !changes.is_empty() {
            self.0.entry(path.clone()).or_default().extend(changes.iter().cloned());
        }
        changes
    }
}
