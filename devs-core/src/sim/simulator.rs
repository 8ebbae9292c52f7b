//! The root coordinator.

use core::fmt;
use core::marker::PhantomData;

use super::stall::StallGuard;
use super::tracing::Introduce;
use super::{Classic, Formalism, Observer, Parallel, Tracing, Untraced, start};
use crate::error::{Cause, Error};
use crate::kernel::part::Part;
use crate::kernel::single::Single;
use crate::kernel::survey::Shape;
use crate::kernel::{Context, Engine};
use crate::time::Arithmetic;
use crate::trace::{EventKind, FormalismKind, Tracer};
use crate::{Model, Path, Ports, Segment, Time};

/// Runs the model `M` under the formalism `F`, from time 0.
///
/// It is `Clone` when its model, observer and tracer are. After an [`Error`], or a caught panic,
/// the model can still be read, but every further step is refused.
#[derive(Clone)]
pub struct Simulator<M: Model, F = Parallel, O = (), Tr = Untraced> {
    run: Run<M>,
    observer: O,
    tracer: Tr,
    formalism: PhantomData<F>,
}

/// What a simulator keeps when it gains an observer or a tracer.
#[derive(Clone)]
struct Run<M: Model> {
    model: M,
    root: Single<M>,
    name: &'static str,
    now: M::Time,
    stall: StallGuard<M::Time>,
    status: Status,
    /// Where a traced pass is. It is kept for its room.
    path: Path,
}

#[derive(Clone)]
enum Status {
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
    /// As for [`Simulator::new`].
    pub fn classic(model: M) -> Result<Self, Error> {
        Self::new(model, Classic)
    }
}

impl<M: Model> Simulator<M, Parallel> {
    /// Starts `model` under Parallel DEVS.
    ///
    /// # Errors
    ///
    /// As for [`Simulator::new`].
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
        let (model, root, origin) = start(model)?;
        let (name, now) = (M::Engine::root_name(), origin.now);
        let stall = StallGuard::for_atomics(origin.atomics);
        let run =
            Run { model, root, name, now, stall, status: Status::Ready, path: Path::default() };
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

impl<M: Model, F: Formalism, O: Observer<M>> Simulator<M, F, O> {
    /// Names the root in traces and errors, in place of its type's name in snake case.
    #[must_use]
    pub fn named(mut self, name: &'static str) -> Self {
        self.run.name = name;
        self
    }

    /// Tells `tracer` the current state of every model, and from then on every event. If the tracer
    /// fails at once, the next call that can return an error does.
    pub fn trace<Tr: Tracer>(self, tracer: Tr) -> Simulator<M, F, O, Tr> {
        let Self { run, observer, formalism, .. } = self;
        let mut traced = Simulator { run, observer, tracer, formalism };
        if matches!(traced.run.status, Status::Ready)
            && let Err(error) = traced.guarded(Simulator::introduce)
        {
            traced.run.status = Status::Unreported(error);
        }
        traced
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
    /// Allows this many steps in a row that do not move the clock. One more is a
    /// [`ZeroDelayLoop`](crate::ErrorKind::ZeroDelayLoop). The default is 100,000, and 100 more for each
    /// atomic model.
    #[must_use]
    pub fn zero_delay_limit(mut self, steps: u64) -> Self {
        self.run.stall = StallGuard::with_limit(steps);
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

/// Each of these returns an [`Error`] if the model or the tracer fails, or already has.
impl<M: Model, F: Formalism, O: Observer<M>, Tr: Tracing> Simulator<M, F, O, Tr> {
    /// Takes the next step and returns its time, or `None` if the model is passive.
    pub fn step(&mut self) -> Result<Option<M::Time>, Error> {
        let next = self.next_time();
        self.guarded(Self::one_step)?;
        Ok((next < Time::INFINITY).then_some(next))
    }

    /// Runs until the model is passive. The clock then reads the time of the last event.
    pub fn run(&mut self) -> Result<(), Error> {
        self.run_until(Time::INFINITY)
    }

    /// Runs everything up to and including `limit`. The clock then reads `limit`, unless that is
    /// infinite or has already passed.
    pub fn run_until(&mut self, limit: M::Time) -> Result<(), Error> {
        self.guarded(|sim| sim.run_to(limit, limit))
    }

    /// Like [`run_until`](Self::run_until), but what is due at `limit` stays pending.
    pub fn run_before(&mut self, limit: M::Time) -> Result<(), Error> {
        self.guarded(|sim| sim.run_to(limit, limit.just_before()))
    }

    /// Steps for as long as `condition` holds of the time and the model, or until the model is
    /// passive. The condition is asked before each step.
    pub fn run_while(
        &mut self,
        mut condition: impl FnMut(M::Time, &M) -> bool,
    ) -> Result<(), Error> {
        self.guarded(|sim| {
            while sim.next_time() < Time::INFINITY && condition(sim.run.now, &sim.run.model) {
                sim.one_step()?;
            }
            Ok(())
        })
    }

    /// Gives the model the inputs that `send` sends, in one step at the current time.
    ///
    /// If an event is pending, the inputs come first under Classic DEVS, and meet it in δcon under
    /// Parallel DEVS. If nothing is sent there is no step.
    pub fn inject(&mut self, send: impl FnOnce(&mut M::Inputs)) -> Result<(), Error> {
        self.guarded(|sim| {
            send(sim.run.root.inbox());
            if sim.run.root.inbox().is_empty() {
                return Ok(());
            }
            sim.injected_step()
        })
    }

    /// Changes the model between steps, and returns what `change` does. Every deadline stays as it
    /// is. Adding or removing a component is a [`ShapeChanged`](crate::ErrorKind::ShapeChanged).
    pub fn edit<R>(&mut self, change: impl FnOnce(&mut M) -> R) -> Result<R, Error> {
        self.guarded(|Self { run, .. }| {
            let result = change(&mut run.model);
            run.root.survey(&run.model, run.name, None, &mut Shape)?;
            Ok(result)
        })
    }

    /// Discards what the [statistics](crate::Statistic) throughout the model have gathered so far.
    /// States and deadlines stay.
    pub fn discard_warm_up(&mut self) -> Result<(), Error> {
        self.guarded(|Self { run, .. }| run.root.discard_warm_up(&mut run.model, run.now))
    }

    /// Runs `call` unless the simulator has stopped, and stops it if `call` fails or panics.
    fn guarded<R>(&mut self, call: impl FnOnce(&mut Self) -> Result<R, Error>) -> Result<R, Error> {
        if !matches!(self.run.status, Status::Ready) {
            return Err(self.run.refusal());
        }
        self.run.status = Status::Busy;
        let outcome = call(self);
        // Also after a fault, since the trace up to it is what explains it.
        let flushed = self.tracer.pause(self.run.now.into());
        let flushed = flushed.map_err(|failure| self.run.fault(Cause::Trace(failure)));
        match outcome.and_then(|result| flushed.map(|()| result)) {
            Ok(result) => {
                self.run.status = Status::Ready;
                Ok(result)
            }
            Err(error) => Err(self.run.stop(error)),
        }
    }

    fn introduce(&mut self) -> Result<(), Error> {
        let Run { model, root, name, now, path, .. } = &mut self.run;
        let cx = &mut self.tracer.context::<F>(path, (*now).into());
        let formalism = if F::CLASSIC { FormalismKind::Classic } else { FormalismKind::Parallel };
        announce::<M, _>(cx, name, EventKind::Begin { formalism })?;
        root.survey(model, name, None, &mut Introduce(cx))
    }

    /// Takes every step through `last`, and then moves the clock to `limit`.
    fn run_to(&mut self, limit: M::Time, last: M::Time) -> Result<(), Error> {
        if limit.to_f64().is_nan() {
            return Err(self.run.fault(Cause::InvalidLimit));
        }
        self.steps::<false>(last.sooner(Arithmetic::LATEST))?;
        if self.run.now < limit && limit < Time::INFINITY {
            self.run.now = limit;
        }
        Ok(())
    }

    fn one_step(&mut self) -> Result<(), Error> {
        self.steps::<true>(Arithmetic::LATEST)
    }

    /// Takes the steps through `last`, or only the first of them.
    fn steps<const ONLY_ONE: bool>(&mut self, last: M::Time) -> Result<(), Error> {
        while self.quiet_steps::<ONLY_ONE>(last)? {
            let Run { model, root, name, stall, .. } = &mut self.run;
            stall.watch::<M, F>(model, root, name)?;
        }
        Ok(())
    }

    /// The event loop, into which the root model is inlined. It returns `true` to have its next
    /// step watched. To watch from in here would hand out pointers into the model, after which the
    /// optimizer keeps less of it in registers.
    #[inline(never)]
    fn quiet_steps<const ONLY_ONE: bool>(&mut self, last: M::Time) -> Result<bool, Error> {
        while self.run.root.next() <= last {
            let Run { root, now, stall, .. } = &mut self.run;
            if root.next() <= *now && !stall.allows_a_step(*now) {
                return Ok(true);
            }
            *now = root.next();
            self.exchange::<true>(true)?;
            if ONLY_ONE {
                break;
            }
        }
        Ok(false)
    }

    fn injected_step(&mut self) -> Result<(), Error> {
        self.run.stall.reset();
        self.exchange::<false>(!F::CLASSIC && self.run.root.next() <= self.run.now)
    }

    /// One step at the current time: λ if `collect`, and then the transitions.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn exchange<const INLINE: bool>(&mut self, collect: bool) -> Result<(), Error> {
        let Run { model, root, name, now, path, .. } = &mut self.run;
        let now = *now;
        let cx = &mut self.tracer.context::<F>(path, now.into());
        announce::<M, _>(cx, name, EventKind::Step {})?;
        // An error gets the root's name later, so that the loop need not hold it.
        let name = if is_traced(cx) { *name } else { "" };
        root.clear_outputs();
        if collect {
            root.collect_root::<_, INLINE>(model, name, now, cx)?;
        }
        root.advance::<_, INLINE>(model, name, now, collect, cx)?;
        self.observer.after_step(now, model, root.outputs());
        Ok(())
    }
}

const fn is_traced<K: Context>(_: &K) -> bool {
    K::TRACED
}

/// Emits an event of the root coordinator's own.
#[inline]
fn announce<M: Model, K: Context>(
    cx: &mut K,
    root: &'static str,
    kind: EventKind<'_>,
) -> Result<(), Error> {
    if K::TRACED {
        let root = Segment::named(root);
        cx.enter(root);
        cx.emit(M::info(), kind).map_err(|error| error.within(root))?;
        cx.leave();
    }
    Ok(())
}

impl<M: Model> Run<M> {
    /// An error that is no particular model's.
    fn fault(&self, cause: Cause) -> Error {
        Error::new(cause).within(Segment::named(self.name))
    }

    #[cold]
    fn stop(&mut self, error: Error) -> Error {
        let error = error.at(self.now).under(self.name);
        self.status = Status::Failed(error.clone());
        error
    }

    #[cold]
    fn refusal(&mut self) -> Error {
        match &self.status {
            Status::Unreported(error) => self.stop(error.clone()),
            Status::Failed(error) => error.refusal(),
            Status::Ready | Status::Busy => self.fault(Cause::StoppedByPanic).at(self.now),
        }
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
