//! The reasons for a run to return between two steps.

use std::cell::OnceCell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::background::repeat_during;
use super::signals;
use crate::base::TraceError;

/// A run pauses for a checkpoint that is due, and for good after a signal or an error in its trace.
#[derive(Default)]
pub(super) struct Pause {
    is_checkpoint_due: AtomicBool,
    trace_error: OnceCell<TraceError>,
}

impl Pause {
    #[inline]
    pub(super) fn is_requested(&self) -> bool {
        self.is_final() || self.is_checkpoint_due.load(Ordering::Relaxed)
    }

    #[inline]
    pub(super) fn is_final(&self) -> bool {
        signals::exit_status().is_some() || self.trace_error().is_some()
    }

    pub(super) fn request_after(&self, error: TraceError) {
        self.trace_error.get_or_init(|| error);
    }

    #[inline]
    pub(super) fn trace_error(&self) -> Option<&TraceError> {
        self.trace_error.get()
    }

    /// Does `run`, and asks it to pause once `interval` has passed.
    pub(super) fn after_interval<R>(&self, interval: Duration, run: impl FnOnce() -> R) -> R {
        let is_due = &self.is_checkpoint_due;
        is_due.store(false, Ordering::Relaxed);
        repeat_during(interval, interval, || is_due.store(true, Ordering::Relaxed), run)
    }
}
