//! The root coordinator.

use core::fmt;
use core::marker::PhantomData;

use crate::base::{Classic, Error, Formalism, Parallel, Path, Time};
use crate::event::Tracer;
use crate::kernel::components::part::Schedule;
use crate::kernel::components::single::SinglePart;
use crate::kernel::traits::{Engine, Initialization, Model};
use crate::run::start::start;
use crate::run::tracing::Untraced;
use crate::run::zero_delay::ZeroDelayGuard;

/// Runs the model `M` under the formalism `F`, from time 0.
///
/// It is `Clone` when its model, observer and tracer are. After an [`Error`], or a caught panic,
/// the model can still be read, but every further step is refused.
///
/// ```
/// use devs_core::prelude::*;
///
/// #[atomic]
/// #[derive(Debug)]
/// enum Lamp { #[ta(2)] #[internal(Off)] On, Off }
///
/// let mut sim = Simulator::parallel(Lamp::On)?;
/// sim.run_until(5.0)?;
/// assert!(matches!(sim.model(), Lamp::Off));
/// # Ok::<(), devs_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Simulator<M: Model, F = Parallel, O = (), Tr = Untraced> {
    pub(super) run: RootCoordinator<M>,
    pub(super) observer: O,
    pub(super) tracer: Tr,
    pub(super) formalism: PhantomData<F>,
}

/// What a simulator keeps when it gains an observer or a tracer.
#[derive(Clone)]
pub(super) struct RootCoordinator<M: Model> {
    pub(super) model: M,
    pub(super) root: SinglePart<M>,
    pub(super) name: &'static str,
    pub(super) now: M::Time,
    pub(super) zero_delay: ZeroDelayGuard<M::Time>,
    pub(super) status: Status,
    /// Where a traced pass is. It is kept for its capacity.
    pub(super) path: Path,
}

#[derive(Clone)]
pub(super) enum Status {
    Ready,
    /// Inside a call. A later call that finds this knows of a panic.
    Busy,
    /// The tracer failed while it was attached, and no call has said so yet.
    Unreported(Error),
    Failed(Error),
}

impl<M: Model> Simulator<M, Classic> {
    /// Starts `model` under Classic DEVS.
    ///
    /// # Errors
    ///
    /// If the model cannot start. [`Simulator::new`] gives the reasons.
    pub fn classic(model: M) -> Result<Self, Error> {
        Self::new(model, Classic)
    }
}

impl<M: Model> Simulator<M, Parallel> {
    /// Starts `model` under Parallel DEVS.
    ///
    /// # Errors
    ///
    /// If the model cannot start. [`Simulator::new`] gives the reasons.
    pub fn parallel(model: M) -> Result<Self, Error> {
        Self::new(model, Parallel)
    }
}

impl<M: Model, F: Formalism> Simulator<M, F> {
    /// Starts `model` under a formalism given as a value, for code that serves both.
    ///
    /// # Errors
    ///
    /// If an initial `ta` or elapsed time is invalid, or the model is
    /// [too large](crate::ErrorKind::TooLarge). A model that is too large is leaked, since dropping it
    /// could overflow the stack.
    pub fn new(model: M, _formalism: F) -> Result<Self, Error> {
        Self::start(model, &mut Initialization::new(Time::ZERO, 0))
    }

    pub(super) fn start(model: M, init: &mut Initialization<M::Time>) -> Result<Self, Error> {
        let (model, root) = start(model, init)?;
        let name = M::Engine::root_name();
        let now = init.now;
        let zero_delay = ZeroDelayGuard::for_atomics(init.atomics);
        let run = RootCoordinator {
            model,
            root,
            name,
            now,
            zero_delay,
            status: Status::Ready,
            path: Path::default(),
        };
        Ok(Self { run, observer: (), tracer: Untraced, formalism: PhantomData })
    }
}

impl<M: Model, F: Formalism, Tr> Simulator<M, F, (), Tr> {
    /// Calls `observer` after every step, with the time, the model and the step's outputs.
    pub fn observe<O>(self, observer: O) -> Simulator<M, F, O, Tr>
    where
        O: FnMut(M::Time, &M, &M::Outputs),
    {
        Simulator { run: self.run, observer, tracer: self.tracer, formalism: PhantomData }
    }
}

impl<M: Model, F: Formalism, O, Tr: Tracer> Simulator<M, F, O, Tr> {
    /// The tracer.
    pub fn tracer(&self) -> &Tr {
        &self.tracer
    }

    /// Ends the run, and returns the tracer.
    pub fn into_tracer(self) -> Tr {
        self.tracer
    }
}

impl<M: Model, F, O, Tr> Simulator<M, F, O, Tr> {
    /// Gives the observer back, beside a simulator that goes on without one. Drop it to read what it has borrowed.
    ///
    /// ```
    /// # use devs_core::prelude::*;
    /// # #[atomic] #[derive(Debug)] enum Metronome { #[ta(2)] #[internal(Swinging)] Swinging }
    /// let mut times = Vec::new();
    /// let mut sim = Simulator::parallel(Metronome::Swinging)?.observe(|now, _, _| times.push(now));
    /// sim.run_until(5.0)?;
    /// let (mut sim, _) = sim.take_observer();
    /// assert_eq!(times, [2.0, 4.0]);
    /// sim.run_until(10.0)?;
    /// # Ok::<(), devs_core::Error>(())
    /// ```
    pub fn take_observer(self) -> (Simulator<M, F, (), Tr>, O) {
        let Self { run, observer, tracer, formalism } = self;
        (Simulator { run, observer: (), tracer, formalism }, observer)
    }

    /// Allows this many steps in a row that do not move the clock. One more is a
    /// [`ZeroDelayLoop`](crate::ErrorKind::ZeroDelayLoop). The default is 100,000, and 100 more for each
    /// atomic model.
    #[must_use]
    pub fn zero_delay_limit(mut self, steps: u64) -> Self {
        self.run.zero_delay.set_limit(steps);
        self
    }

    /// The simulated time.
    pub fn now(&self) -> M::Time {
        self.run.now
    }

    /// The time of the next event, which is infinite if the model is passive.
    pub fn next_time(&self) -> M::Time {
        self.run.root.next()
    }

    /// What the model sent in the latest step. An [observer](Simulator::observe) sees every step's.
    pub fn outputs(&self) -> &M::Outputs {
        self.run.root.outputs()
    }

    /// The model.
    pub fn model(&self) -> &M {
        &self.run.model
    }

    /// Ends the run, and returns the model.
    pub fn into_model(self) -> M {
        self.run.model
    }
}

impl<M: Model, F, O, Tr> fmt::Debug for Simulator<M, F, O, Tr> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulator")
            .field("now", &self.now())
            .field("next_time", &self.next_time())
            .field("model", self.model())
            .finish_non_exhaustive()
    }
}
