//! How long the result of an equation holds. Operators give only their result, so this goes through a thread-local.

use core::cell::Cell;

use super::signal::Signal;

/// How long the result of one evaluation holds.
#[derive(Clone, Copy, Debug)]
pub(in crate::modelling::continuous) struct Outlook {
    pub(super) now: f64,
    /// When to evaluate again.
    pub until: f64,
    /// Whether a Taylor polynomial has stood for more than itself.
    pub is_approximate: bool,
    /// Whether a comparison has met a NaN.
    pub is_undefined: bool,
}

std::thread_local! {
    pub(super) static OUTLOOK: Cell<Outlook> = const { Cell::new(Outlook::new(0.0)) };
}

#[inline]
pub(in crate::modelling::continuous) fn with_outlook<T>(
    now: f64,
    evaluate: impl FnOnce() -> T,
) -> (T, Outlook) {
    let outer = OUTLOOK.replace(Outlook::new(now));
    (evaluate(), OUTLOOK.replace(outer))
}

/// `now + duration`, but at least the next time that the clock can show.
#[inline]
pub(in crate::modelling::continuous) fn after(now: f64, duration: f64) -> f64 {
    if now + duration > now { now + duration } else { now.next_up() }
}

/// Has the equation evaluated again before `argument` has moved by `reach`. A function may be flat where its
/// argument is now and steep a little further on, and its Taylor terms do not show that.
#[inline]
pub(super) fn watch(argument: Signal, reach: f64) {
    let mut outlook = OUTLOOK.get();
    let [_, c1, c2, c3] = argument.0.map(f64::abs);
    let left = outlook.until - outlook.now;
    if reach > 0.0 && left * (c1 + left * (c2 + left * c3)) <= reach {
        return;
    }
    let duration = (reach / c1).min((reach / c2).sqrt()).min((reach / c3).cbrt());
    if duration > 0.0 {
        outlook.limit(duration);
        OUTLOOK.set(outlook);
    }
}

impl Outlook {
    pub(in crate::modelling::continuous) const fn new(now: f64) -> Self {
        Self { now, until: f64::INFINITY, is_approximate: false, is_undefined: false }
    }

    /// Ends it after `duration` at the latest, but not before the clock has moved.
    #[inline]
    pub(in crate::modelling::continuous) fn limit(&mut self, duration: f64) {
        if self.now + duration < self.until {
            self.until = after(self.now, duration);
        }
    }
}
