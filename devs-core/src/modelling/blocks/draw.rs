//! From a drawn duration to a time.

use crate::base::{Cause, Error, Result, Time};

/// Holds a duration that was negative or NaN, from the transition that drew it until the simulator
/// asks. That ends the run, so it is never saved.
#[derive(Clone, Copy, Default)]
pub(super) struct DrawCheck {
    invalid: Option<f64>,
}

impl DrawCheck {
    /// The time that lies the duration `drawn` after `now`.
    #[inline]
    pub(super) fn after<T: Time>(&mut self, now: T, drawn: f64) -> T {
        let end = now + T::from_f64(drawn);
        if end.partial_cmp(&now).is_none_or(|order| order.is_lt()) {
            self.invalid.get_or_insert(drawn);
        }
        end
    }

    /// Whether `drawn` is a duration, before any rounding.
    pub(super) fn is_valid(&mut self, drawn: f64) -> bool {
        self.after(0.0, drawn) >= 0.0
    }

    /// Fails if a duration was invalid. `what` names it, as in "service time".
    #[inline]
    pub(super) fn result(&self, what: &'static str) -> Result<()> {
        self.invalid.map_or(Ok(()), |drawn| Err(Error::new(Cause::InvalidDraw { what, drawn })))
    }
}
