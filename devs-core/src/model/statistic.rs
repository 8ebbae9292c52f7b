//! What a warm-up is discarded from.

use crate::Time;

/// Something that gathers observations during a run.
///
/// A model lists its statistics in `#[statistics(...)]`, or in
/// [`Atomic::discard_warm_up`](crate::Atomic::discard_warm_up). A `u64` serves as a counter.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a statistic",
    label = "a warm-up cannot be discarded from this",
    note = "use a type from `devs_core::stats`, count in a `u64`, or implement `Statistic`"
)]
pub trait Statistic {
    /// Forgets every observation so far. The time is `now`.
    fn discard(&mut self, now: f64);
}

impl Statistic for u64 {
    fn discard(&mut self, _: f64) {
        *self = 0;
    }
}

impl<S: Statistic> Statistic for Option<S> {
    fn discard(&mut self, now: f64) {
        self.iter_mut().for_each(|statistic| statistic.discard(now));
    }
}

impl<S: Statistic, const N: usize> Statistic for [S; N] {
    fn discard(&mut self, now: f64) {
        self.iter_mut().for_each(|statistic| statistic.discard(now));
    }
}

#[cfg(feature = "alloc")]
impl<S: Statistic> Statistic for alloc::vec::Vec<S> {
    fn discard(&mut self, now: f64) {
        self.iter_mut().for_each(|statistic| statistic.discard(now));
    }
}

#[doc(hidden)]
pub fn discard<S: Statistic>(statistic: &mut S, now: impl Time) {
    statistic.discard(now.to_f64());
}
