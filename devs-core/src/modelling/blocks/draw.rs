//! From a drawn duration to a time.

use crate::base::{Cause, Error, Explorable, Result, StateVector, Time};
use crate::modelling::random::Stream;
use crate::modelling::random::rand_distr::Distribution;

/// Holds a duration that was negative or NaN, from the transition that drew it until the simulator
/// asks. That ends the run, so it is never saved.
#[derive(Clone, Copy, Default)]
pub(super) struct DrawCheck {
    invalid: Option<f64>,
    /// Whether the first draw was made when the block was built, where no search could try its other values.
    has_drawn_ahead: bool,
}

impl Explorable for DrawCheck {
    fn describe(&self, state: &mut StateVector) {
        state.has_drawn |= self.has_drawn_ahead;
    }
}

impl DrawCheck {
    /// The first duration of a block that is being built, and its check.
    pub(super) fn first<T: Time>(
        durations: &impl Distribution<f64>,
        stream: &mut Stream,
    ) -> (T, Self) {
        let before = stream.clone();
        let drawn = durations.sample(stream);
        let mut check = Self { invalid: None, has_drawn_ahead: *stream != before };
        (check.after(T::ZERO, drawn), check)
    }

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
