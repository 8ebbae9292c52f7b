//! What a rule can know of the cell itself and of the time, on a grid or a graph.

use core::sync::atomic::{AtomicBool, Ordering};

#[derive(Debug)]
pub(super) struct Occasion<'a, S> {
    /// The state in which the neighbours know the cell.
    pub shown: &'a S,
    now: f64,
    /// A search has to know whether the rule has read the time. It is atomic so that the neighbours stay `Sync`.
    is_time_read: &'a AtomicBool,
}

impl<'a, S> Occasion<'a, S> {
    #[inline]
    pub(super) fn new(shown: &'a S, now: f64, is_time_read: &'a AtomicBool) -> Self {
        Self { shown, now, is_time_read }
    }

    #[inline]
    pub(super) fn now(&self) -> f64 {
        self.is_time_read.store(true, Ordering::Relaxed);
        self.now
    }
}

impl<S> Clone for Occasion<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for Occasion<'_, S> {}
