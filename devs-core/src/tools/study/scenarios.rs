//! Finds a scenario among many, though scenarios can only be compared for equality.

use std::fmt;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::vec::Vec;

const CURSORS: usize = 4;

/// A map by their labels would need a `fn(&S) -> String`, with which `Results<&'static str>` could not
/// be asked about a shorter-lived `&str`. So the search starts where recent ones ended.
pub(super) struct Scenarios<S> {
    all: Vec<S>,
    /// Where searches have ended, the latest first: walks through the list, and baselines that are
    /// asked for in between.
    cursors: [AtomicUsize; CURSORS],
}

impl<S> Scenarios<S> {
    pub(super) fn new(all: Vec<S>) -> Self {
        Self { all, cursors: Default::default() }
    }

    pub(super) fn as_slice(&self) -> &[S] {
        &self.all
    }
}

impl<S: PartialEq> Scenarios<S> {
    pub(super) fn position(&self, scenario: &S) -> Option<usize> {
        // `element_offset` panics on a type of no size.
        if size_of::<S>() > 0
            && let Some(position) = self.all.element_offset(scenario)
        {
            return Some(position);
        }
        let starts = self.cursors.each_ref().map(|cursor| cursor.load(Relaxed));
        for distance in 0..self.all.len() {
            for (cursor, start) in starts.into_iter().enumerate() {
                let mut candidates =
                    [start + distance].into_iter().chain(start.checked_sub(distance));
                if let Some(found) = candidates.find(|&at| self.all.get(at) == Some(scenario)) {
                    // After a jump, the place that it came from may be wanted again.
                    let replaced = if distance <= 1 { cursor } else { CURSORS - 1 };
                    let latest_first = [found].into_iter().chain(starts).take(replaced + 1);
                    for (cursor, position) in self.cursors.iter().zip(latest_first) {
                        cursor.store(position, Relaxed);
                    }
                    return Some(found);
                }
            }
        }
        None
    }
}

impl<S: Clone> Clone for Scenarios<S> {
    fn clone(&self) -> Self {
        Self::new(self.all.clone())
    }
}

impl<S: PartialEq> PartialEq for Scenarios<S> {
    fn eq(&self, other: &Self) -> bool {
        self.all == other.all
    }
}

impl<S: fmt::Debug> fmt::Debug for Scenarios<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.all.fmt(f)
    }
}
