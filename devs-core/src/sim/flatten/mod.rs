//! Closure under coupling: any model as an atomic one.

mod engine;
mod lock;
mod resultant;
#[cfg(feature = "serde")]
mod resume;

use core::fmt;
use core::marker::PhantomData;

use lock::Lock;
use resultant::Resultant;

use crate::error::{Error, Result};
use crate::info::{ModelInfo, rows};
use crate::kernel::survey::Shape;
use crate::kernel::{Engine, Origin, Protocol};
use crate::time::Arithmetic;
use crate::{Atomic, Clock, Deadline, Formalism, Implements, Interface, Model, Segment, Time};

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
/// As for [`Simulator::new`](crate::Simulator::new).
pub fn flatten<M: Model, F: Formalism>(model: M, _formalism: F) -> Result<Flat<M, F>> {
    let (model, resultant) = Resultant::start(model, &mut Origin::new(Time::ZERO, 0))?;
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
/// The functions of [`Atomic`] can also be called directly. They go by `clock.elapsed()`, and
/// `output` works on a copy of the timers, so it takes time in proportion to the model.
///
/// # Panics
///
/// A direct call panics on a fault inside, since it cannot return an error.
pub struct Flat<M: Model, F> {
    model: M,
    resultant: Lock<Resultant<M>>,
    formalism: PhantomData<F>,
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
        let (result, resultant) = (change(&mut self.model), self.resultant.get_mut());
        let checked = M::Engine::survey(&self.model, &resultant.node, resultant.next, &mut Shape);
        checked.map(|()| result).map_err(|error| located::<M>(error, resultant.now))
    }

    /// Gives the model back.
    pub fn into_inner(self) -> M {
        self.model
    }
}

impl<M: Model, F: Formalism> Atomic for Flat<M, F> {
    fn initial_elapsed(&self) -> M::Time {
        let resultant = self.resultant.lock();
        resultant.now.since(resultant.last)
    }

    fn ta(&self) -> M::Time {
        let resultant = self.resultant.lock();
        resultant.next.since(resultant.last)
    }

    fn output(&self, y: &mut M::Outputs, _: Clock<M::Time>) {
        let mut copy = self.resultant.lock().clone();
        let outcome = copy.collect::<F>(&self.model, y);
        or_panic::<M>(outcome, copy.next);
    }

    fn internal(&mut self, clock: Clock<M::Time>) {
        self.confluent(&mut Default::default(), clock);
    }

    fn external(&mut self, x: &mut M::Inputs, clock: Clock<M::Time>) -> Deadline<M::Time> {
        let resultant = self.resultant.get_mut();
        let outcome = resultant.receive(&mut self.model, x, clock);
        or_panic::<M>(outcome, resultant.now);
        Deadline::Restart
    }

    fn confluent(&mut self, x: &mut M::Inputs, clock: Clock<M::Time>) -> Deadline<M::Time> {
        let resultant = self.resultant.get_mut();
        let due = resultant.next;
        // λ is part of the step even where nobody listens: it feeds the components inside.
        let outcome = resultant.collect::<F>(&self.model, &mut Default::default());
        or_panic::<M>(outcome.and_then(|()| resultant.fire::<F>(&mut self.model, x, clock)), due);
        Deadline::Restart
    }

    fn discard_warm_up(&mut self, now: M::Time) {
        let node = &mut self.resultant.get_mut().node;
        or_panic::<M>(M::Engine::discard_warm_up(&mut self.model, node, now), now);
    }
}

fn located<M: Model>(error: Error, time: impl Time) -> Error {
    error.within(Segment::named(M::Engine::root_name())).at(time)
}

#[track_caller]
fn or_panic<M: Model>(outcome: Result<()>, time: impl Time) {
    if let Err(error) = outcome {
        panic!("{}", located::<M>(error, time));
    }
}

impl<M: Model, F: Formalism> Protocol for Flat<M, F> {
    type Engine = engine::Flattened;
}

impl<M: Model, F: Formalism> Model for Flat<M, F> {
    type Time = M::Time;
    type Inputs = M::Inputs;
    type Outputs = M::Outputs;

    fn info() -> &'static ModelInfo {
        const { &rows::flat::<Self, M>() }
    }
}

#[diagnostic::do_not_recommend]
impl<I: Interface, M: Implements<I>, F: Formalism> Implements<I> for Flat<M, F> {}

impl<M: Model + Clone, F> Clone for Flat<M, F> {
    fn clone(&self) -> Self {
        let resultant = Lock::new(self.resultant.lock().clone());
        Self { model: self.model.clone(), resultant, formalism: PhantomData }
    }
}

/// The model's own.
impl<M: Model, F> fmt::Debug for Flat<M, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.model.fmt(f)
    }
}
