//! Lets a search notice a condition that reads a statistic which it has left out of the state.

#[cfg(feature = "explore")]
std::thread_local! {
    static WAS_READ: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// Each method that gives out what a search `without_statistics` leaves out calls this.
#[cfg(feature = "stats")]
#[inline]
pub(super) fn note_read() {
    #[cfg(feature = "explore")]
    WAS_READ.set(true);
}

/// What `ask` gives, and whether it has read a statistic.
#[cfg(feature = "explore")]
pub(crate) fn watching<R>(ask: impl FnOnce() -> R) -> (R, bool) {
    WAS_READ.set(false);
    (ask(), WAS_READ.get())
}
