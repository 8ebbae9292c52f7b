//! A model with the timers of its resultant.

use core::fmt;
use core::marker::PhantomData;

use super::lock::Lock;
use super::resultant::Resultant;
use crate::base::{Error, Formalism, Result, Segment, Time};
use crate::kernel::traits::{Engine, Initialization, Model, ShapeCheck};

/// Makes an atomic model of `model`: its resultant under `formalism`.
///
/// ```
/// use devs_core::prelude::*;
/// # #[atomic] #[derive(Debug)]
/// # enum Timer { #[initial(elapsed = *e)] #[ta(5)] #[internal(Off)] On { e: f64 }, Off }
///
/// coupled! {
///     #[derive(Debug)]
///     struct Timers { young: Timer, old: Timer }
/// }
///
/// let timers = Timers { young: Timer::On { e: 1.0 }, old: Timer::On { e: 3.0 } };
/// let mut flat = devs_core::flatten(timers, devs_core::Classic)?;
/// assert_eq!((flat.initial_elapsed(), flat.ta()), (1.0, 3.0));
///
/// flat.internal(Clock::new(2.0, 3.0, 0.0));
/// assert!(matches!(flat.inner().old, Timer::Off));
/// assert_eq!(flat.ta(), 2.0);
/// # Ok::<(), devs_core::Error>(())
/// ```
///
/// # Errors
///
/// If the model cannot start. [`Simulator::new`](crate::Simulator::new) gives the reasons.
pub fn flatten<M: Model, F: Formalism>(model: M, _formalism: F) -> Result<Flat<M, F>> {
    let (model, resultant) = Resultant::start(model, &mut Initialization::new(Time::ZERO, 0))?;
    Ok(Flat { model, resultant: Lock::new(resultant), formalism: PhantomData })
}

/// The atomic model that `M` amounts to under the formalism `F`. [`flatten`] makes one.
///
/// It has the ports of `M`, and can be a component under either formalism. Inside, `F` holds:
///
/// | | `F` is Classic | `F` is Parallel |
/// |---|---|---|
/// | δint | the component that `select` picks, and its receivers | all imminent components, and their receivers |
/// | δext | the receivers take δext, even at their deadlines | the same |
/// | δcon | δint, then δext with e = 0 | δint, with the bag among the step's messages |
///
/// A tracer sees one atomic model, whose state is the `Debug` text of `M`. In a simulator, deadlines
/// stay exact and a fault has the path that it would have without flattening. If it joins a run after
/// its own clock has moved, it keeps that clock.
///
/// The functions of [`Atomic`](crate::Atomic) can also be called directly. They go by `clock.elapsed()`, and
/// `output` works on a copy of the timers, so it takes time in proportion to the model.
///
/// # Panics
///
/// A direct call panics on a fault inside, since it cannot return an error.
///
/// ```
/// # use devs_core::prelude::*;
/// # #[atomic] #[derive(Clone, Debug)] enum Lamp { #[ta(2)] #[internal(Off)] On, Off }
/// coupled! {
///     #[derive(Debug)]
///     struct Room { lamps: [Lamp; 2] }
/// }
///
/// let room = devs_core::flatten(Room { lamps: [Lamp::On, Lamp::On] }, devs_core::Classic)?;
/// assert_eq!(room.ta(), 2.0);
/// # Ok::<(), devs_core::Error>(())
/// ```
pub struct Flat<M: Model, F> {
    pub(super) model: M,
    pub(super) resultant: Lock<Resultant<M>>,
    pub(super) formalism: PhantomData<F>,
}

impl<M: Model, F> Flat<M, F> {
    /// The model that was flattened, in its current state.
    pub fn inner(&self) -> &M {
        &self.model
    }

    /// Changes that model, as [`Simulator::edit`](crate::Simulator::edit) does. Every deadline stays.
    ///
    /// # Errors
    ///
    /// If the shape has changed. The flattened model must then not run on.
    pub fn edit<R>(&mut self, change: impl FnOnce(&mut M) -> R) -> Result<R> {
        let result = change(&mut self.model);
        let resultant = self.resultant.get_mut();
        let checked =
            M::Engine::visit_states(&self.model, &resultant.node, resultant.next, &mut ShapeCheck);
        checked.map(|()| result).map_err(|error| located::<M>(error, resultant.now))
    }

    /// Gives the model back.
    pub fn into_inner(self) -> M {
        self.model
    }
}

pub(super) fn located<M: Model>(error: Error, time: impl Time) -> Error {
    error.within(Segment::named(M::Engine::root_name())).at(time)
}

impl<M: Model + Clone, F> Clone for Flat<M, F> {
    fn clone(&self) -> Self {
        let resultant = Lock::new(self.resultant.lock().clone());
        Self { model: self.model.clone(), resultant, formalism: PhantomData }
    }
}

/// A search looks inside for the timers.
#[cfg(feature = "alloc")]
impl<M: Model + crate::base::Explorable, F> crate::base::Explorable for Flat<M, F> {
    fn describe(&self, state: &mut crate::base::StateVector) {
        self.model.describe(state);
    }
}

/// The model's own.
impl<M: Model, F> fmt::Debug for Flat<M, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.model.fmt(f)
    }
}
