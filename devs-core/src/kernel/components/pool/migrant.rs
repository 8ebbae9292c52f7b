//! A member on its way from one pool to another.

use alloc::vec::Vec;
use core::fmt;

use crate::base::{Arithmetic, Cause, Error, Explorable, Result, StateVector, Time};
use crate::kernel::traits::Model;

/// A model that has left a [`Pool`](crate::Pool) together with its timers, to go on in another.
///
/// In a `structure` block of [`coupled!`](crate::coupled), a pool has two more methods:
///
/// | Call | Does |
/// |---|---|
/// | `self.pool.detach(key)` | Takes the member out as a `Some(Migrant)`, or gives `None` if it has gone. |
/// | `self.pool.attach(migrant)` | Adds it, and gives its new [`Key`](crate::Key). |
///
/// Every atomic model inside keeps the times of its last transition and its next event, and
/// [`start_at`](crate::Atomic::start_at) is not called again. On the way it does nothing, but the clock runs
/// on. So it has to arrive by the time of its next event, and later is an
/// [`InvalidDeadline`](crate::ErrorKind::InvalidDeadline). A member that is detached in the step that inserted it
/// has no timers yet, and starts on arrival.
///
/// A migrant is a message if `M` is `Clone`, and can be saved if `M` can. An [`Outbox`](crate::Outbox) sends
/// it from a statement.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Migrant<M> {
    pub(super) model: M,
    /// `None` if the model has not started.
    pub(super) timers: Option<Timers>,
}

impl<M> Migrant<M> {
    /// The model, in the state in which it left.
    pub fn model(&self) -> &M {
        &self.model
    }

    /// Gives the model up, without its timers.
    pub fn into_model(self) -> M {
        self.model
    }
}

impl<M: Model + Explorable> Explorable for Migrant<M> {
    fn describe(&self, state: &mut StateVector) {
        self.model.describe(state);
        self.timers.is_some().describe(state);
        let keys = self.timers.iter().flat_map(|timers| timers.0.as_flattened());
        state.list(keys, |&key, state| state.instant::<M::Time>(Arithmetic::from_key(key)));
    }
}

impl<M: fmt::Debug> fmt::Debug for Migrant<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Migrant").field(&self.model).finish()
    }
}

/// The last transition and the next event of each atomic model, in declaration order. A time is a count of
/// `Ticks`, or the bits of an `f64`. This is part of the checkpoint format.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub(super) struct Timers(Vec<[i64; 2]>);

impl Timers {
    pub(super) fn new<T: Time>(timestamps: Vec<[T; 2]>) -> Self {
        Self(timestamps.into_iter().map(|times| times.map(T::key)).collect())
    }

    /// The times, for a run whose clock reads `now`.
    pub(super) fn at<T: Time>(self, now: T) -> Result<Vec<[T; 2]>> {
        let check = |keys: [i64; 2]| {
            let [last, next] = keys.map(T::from_key);
            if !(last.to_f64().is_finite() && last <= next) {
                Err(Error::new(Cause::MigrantDamaged))
            } else if last > now {
                Err(Error::new(Cause::MigrantTooEarly { last: last.into() }))
            } else if next < now {
                Err(Error::new(Cause::MigrantTooLate { next: next.into() }))
            } else {
                // Not a `next` of -0.0, whose key is not that of 0.0.
                Ok([last, if next == now { now } else { next }])
            }
        };
        self.0.into_iter().map(check).collect()
    }
}
