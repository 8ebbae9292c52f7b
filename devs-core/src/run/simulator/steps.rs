//! The calls that move a run on, and the event loop.

use super::root::{RootCoordinator, Simulator, Status};
use crate::base::{Arithmetic, Cause, Error, Formalism, Segment, Time};
use crate::event::{EventKind, Note};
use crate::kernel::components::part::{Part, Schedule};
use crate::kernel::traits::{Context, Model, ShapeCheck};
use crate::ports::Ports;
use crate::run::observer::Observer;
use crate::run::tracing::Tracing;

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

    /// Runs everything before `limit`, and leaves what is due at `limit` pending. The clock then reads
    /// `limit`, unless that is infinite or has already passed.
    pub fn run_before(&mut self, limit: M::Time) -> Result<(), Error> {
        self.guarded(|sim| sim.run_to(limit, limit.just_before()))
    }

    /// Steps for as long as `condition` holds of the time and the model, or until the model is
    /// passive. The condition is asked before each step.
    pub fn run_while(
        &mut self,
        mut condition: impl FnMut(M::Time, &M) -> bool,
    ) -> Result<(), Error> {
        self.run_until_or(Time::INFINITY, |now, model| !condition(now, model))
    }

    /// Runs everything up to and including `limit`, and asks `stop` before each step. If it says yes,
    /// the run pauses with the clock at the latest step.
    pub fn run_until_or(
        &mut self,
        limit: M::Time,
        mut stop: impl FnMut(M::Time, &M) -> bool,
    ) -> Result<(), Error> {
        self.guarded(|sim| {
            while sim.next_time() <= limit && sim.next_time() < Time::INFINITY {
                if stop(sim.run.now, &sim.run.model) {
                    return Ok(());
                }
                sim.one_step()?;
            }
            sim.run_to(limit, limit)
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
    ///
    /// To assign a new value of the same shape to a component changes its state, and does not start a
    /// new model: what the old value held is dropped, and the new one inherits its deadlines.
    pub fn edit<R>(&mut self, change: impl FnOnce(&mut M) -> R) -> Result<R, Error> {
        self.guarded(|Self { run, .. }| {
            let result = change(&mut run.model);
            run.root.visit_root(&run.model, run.name, &mut ShapeCheck)?;
            Ok(result)
        })
    }

    /// Discards what the [statistics](crate::Statistic) throughout the model have gathered so far.
    /// States and deadlines stay.
    pub fn discard_warm_up(&mut self) -> Result<(), Error> {
        self.guarded(|Self { run, .. }| run.root.discard_warm_up(&mut run.model, run.now))
    }

    /// Runs `call` unless the simulator has stopped, and stops it if `call` fails or panics.
    pub(super) fn guarded<R>(
        &mut self,
        call: impl FnOnce(&mut Self) -> Result<R, Error>,
    ) -> Result<R, Error> {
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
            Err(error) => {
                let error = self.run.stop(error);
                // The run has failed already.
                _ = self.tracer.note(Note::Ended(&error));
                Err(error)
            }
        }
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
            let RootCoordinator { model, root, name, zero_delay, .. } = &mut self.run;
            zero_delay.watch::<M, F>(model, root, name)?;
        }
        Ok(())
    }

    /// The event loop, into which the root model is inlined. It returns `true` to have its next
    /// step watched. To watch from in here would hand out pointers into the model, after which the
    /// optimizer keeps less of it in registers.
    #[inline(never)]
    fn quiet_steps<const ONLY_ONE: bool>(&mut self, last: M::Time) -> Result<bool, Error> {
        while self.run.root.next() <= last {
            let RootCoordinator { root, now, zero_delay, .. } = &mut self.run;
            if root.next() <= *now && !zero_delay.allows_a_step(*now) {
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
        self.run.zero_delay.reset();
        self.exchange::<false>(!F::CLASSIC && self.run.root.next() <= self.run.now)
    }

    /// Takes the next step, or with `send` the one of an injection, and lets `steering` decide in it.
    #[cfg(feature = "explore")]
    pub(crate) fn steered_step(
        &mut self,
        send: Option<impl FnOnce(&mut M::Inputs)>,
        steering: &mut (dyn crate::kernel::traits::Steering + 'static),
    ) -> Result<(), Error> {
        self.guarded(|Self { run, observer, tracer, .. }| {
            let RootCoordinator { model, root, name, now, path, .. } = run;
            let collect = send.is_none() || !F::CLASSIC && root.next() <= *now;
            match send {
                Some(send) => send(root.inbox()),
                None => *now = root.next(),
            }
            let cx = &mut tracer.steered_context::<F>(path, (*now).into(), steering);
            announce::<M, _>(cx, name, EventKind::Step {})?;
            root.step_root::<_, false>(model, name, *now, collect, cx)?;
            observer.after_step(*now, model, root.outputs());
            Ok(())
        })
    }

    /// One step at the current time: λ if `collect`, and then the transitions.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn exchange<const INLINE: bool>(&mut self, collect: bool) -> Result<(), Error> {
        let RootCoordinator { model, root, name, now, path, .. } = &mut self.run;
        let now = *now;
        let cx = &mut self.tracer.context::<F>(path, now.into());
        announce::<M, _>(cx, name, EventKind::Step {})?;
        // An error gets the root's name later, so that the loop need not hold it.
        let name = if is_traced(cx) { *name } else { "" };
        root.step_root::<_, INLINE>(model, name, now, collect, cx)?;
        self.observer.after_step(now, model, root.outputs());
        Ok(())
    }
}

pub(super) const fn is_traced<K: Context>(_: &K) -> bool {
    K::TRACED
}

/// Emits an event of the root coordinator's own.
#[inline]
pub(super) fn announce<M: Model, K: Context>(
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

impl<M: Model> RootCoordinator<M> {
    /// An error that is no particular model's.
    pub(super) fn fault(&self, cause: Cause) -> Error {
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
