//! What the head of the page says of the run.

use std::string::{String, ToString};
use std::vec::Vec;

use super::times::in_base_of;
use crate::base::info::ModelInfo;
use crate::base::{AnyTime, FormalismKind};
use crate::event::Event;

#[derive(Debug)]
pub(super) struct Run {
    pub name: String,
    pub root: &'static ModelInfo,
    pub formalism: FormalismKind,
    /// Where the report starts, which the run may never reach.
    pub start: AnyTime,
    pub end: AnyTime,
    /// Whether a filter has held back what was before the start.
    pub is_late: bool,
    /// The paths that a filter passes.
    pub only: Vec<String>,
    /// Why it ended before its time.
    pub error: Option<String>,
    /// These two count all models, and not only those that are kept.
    pub transitions: u64,
    pub events: u64,
}

impl Run {
    pub(super) fn new(event: &Event<'_>, formalism: FormalismKind) -> Self {
        Self {
            name: event.path.to_string(),
            root: event.model,
            formalism,
            start: event.time,
            end: event.time,
            is_late: false,
            only: Vec::new(),
            error: None,
            transitions: 0,
            events: 0,
        }
    }

    pub(super) fn start_from(&mut self, time: AnyTime) {
        let time = in_base_of(self.start, time);
        if time > self.start {
            (self.start, self.is_late) = (time, true);
        }
    }
}
