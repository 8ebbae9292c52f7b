//! The models as they were before a filter's window, so that the report can start with their states.

use std::collections::BTreeMap;
use std::mem;

use super::times::elapsed;
use crate::base::info::ModelInfo;
use crate::base::{AnyTime, Path, TraceError};
use crate::event::{Event, EventKind, Snapshot, View};
use crate::output::export::row::Rows;

#[derive(Debug, Default)]
pub(super) struct Early {
    pub atomic: BTreeMap<Path, Earlier>,
    coupled: BTreeMap<Path, Snapshot>,
}

#[derive(Debug)]
pub(super) struct Earlier {
    model: &'static ModelInfo,
    state: Snapshot,
    last: AnyTime,
    next: AnyTime,
}

impl Early {
    /// Keeps the state in `event`, with the text that `rows` gives it.
    pub(super) fn keep_state(
        &mut self,
        event: &Event<'_>,
        rows: &mut Rows,
    ) -> Result<(), TraceError> {
        let (EventKind::Initial { state, next, .. } | EventKind::Transition { state, next, .. }) =
            event.kind
        else {
            return Ok(());
        };
        rows.of(event, |row| {
            let state = Snapshot::of_state(state, row.value.into());
            self.atomic.insert(
                event.path.clone(),
                Earlier { model: event.model, state, last: event.time, next },
            );
            Ok(())
        })
    }

    pub(super) fn keep_view(&mut self, path: &Path, view: &dyn View) {
        self.coupled.insert(path.clone(), Snapshot::of_view(view));
    }

    pub(super) fn remove(&mut self, path: &Path) {
        path.remove_from(&mut self.atomic);
        path.remove_from(&mut self.coupled);
    }

    /// What the coupled models last showed.
    pub(super) fn take_views(&mut self) -> BTreeMap<Path, Snapshot> {
        mem::take(&mut self.coupled)
    }
}

impl Earlier {
    /// Tells `each` that the model joins the trace at `time`.
    pub(super) fn introduce(
        mut self,
        time: AnyTime,
        path: &Path,
        mut each: impl FnMut(&Event<'_>) -> Result<(), TraceError>,
    ) -> Result<(), TraceError> {
        self.state.wait(elapsed(self.last, time));
        let initial =
            EventKind::Initial { state: self.state.state(), last: self.last, next: self.next };
        [EventKind::Start {}, initial]
            .into_iter()
            .try_for_each(|kind| each(&Event { time, path, model: self.model, kind }))
    }
}
