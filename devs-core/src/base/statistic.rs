//! What a warm-up is discarded from.

use super::time::AnyTime;

/// Something that gathers observations during a run.
///
/// A model lists its statistics in `#[statistics(...)]`, or calls them from
/// [`Atomic::discard_warm_up`](crate::Atomic::discard_warm_up) and
/// [`Atomic::start_at`](crate::Atomic::start_at). A `u64` serves as a counter.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a statistic",
    label = "a warm-up cannot be discarded from this",
    note = "use a type from `devs_core::stats`, count in a `u64`, or implement `Statistic`"
)]
pub trait Statistic {
    /// Forgets every observation so far. The time is `now`.
    fn discard(&mut self, now: f64);

    /// Its model joins a run at `now`. By default nothing happens.
    fn start_at(&mut self, now: f64) {
        let _ = now;
    }

    /// Calls `discard`, unless the statistic keeps those digits of a large time that an `f64` lacks.
    #[doc(hidden)]
    fn __discard_exactly_at(&mut self, now: AnyTime) {
        self.discard(now.to_f64());
    }

    /// Calls `start_at`, unless the statistic keeps those digits of a large time that an `f64` lacks.
    #[doc(hidden)]
    fn __start_exactly_at(&mut self, now: AnyTime) {
        self.start_at(now.to_f64());
    }
}

impl Statistic for u64 {
    fn discard(&mut self, _: f64) {
        *self = 0;
    }
}

macro_rules! for_each_member {
    () => {
        fn discard(&mut self, now: f64) {
            self.iter_mut().for_each(|statistic| statistic.discard(now));
        }

        fn start_at(&mut self, now: f64) {
            self.iter_mut().for_each(|statistic| statistic.start_at(now));
        }

        fn __discard_exactly_at(&mut self, now: AnyTime) {
            self.iter_mut().for_each(|statistic| statistic.__discard_exactly_at(now));
        }

        fn __start_exactly_at(&mut self, now: AnyTime) {
            self.iter_mut().for_each(|statistic| statistic.__start_exactly_at(now));
        }
    };
}

impl<S: Statistic> Statistic for Option<S> {
    for_each_member!();
}

impl<S: Statistic, const N: usize> Statistic for [S; N] {
    for_each_member!();
}

#[cfg(feature = "alloc")]
impl<S: Statistic> Statistic for alloc::vec::Vec<S> {
    for_each_member!();
}

/// Generated code asks for the bound here alone, so that a mistake is one error.
#[doc(hidden)]
pub fn statistic<S: Statistic>(statistic: &mut S) -> &mut dyn Statistic {
    statistic
}
