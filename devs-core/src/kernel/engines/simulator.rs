//! The simulator of an atomic model.

use crate::base::{Arithmetic, Cause, Clock, Deadline, Error, Result, Time};
use crate::event::{EventKind, TransitionKind};
use crate::kernel::traits::{
    Activation, Atomic, AtomicState, Context, Engine, Initialization, StateVisitor,
};
use crate::ports::Ports;

#[derive(Debug)]
pub struct AtomicSimulator;

impl<A: Atomic> Engine<A> for AtomicSimulator {
    /// The time of the last transition.
    type Node = A::Time;

    #[inline]
    fn is_filled_outbox(model: &A) -> bool {
        model.__is_filled_outbox()
    }

    #[inline]
    fn node(_: &A, _: usize) -> A::Time {
        Time::ZERO
    }

    fn start(
        model: &mut A,
        last: &mut A::Time,
        init: &mut Initialization<A::Time>,
    ) -> Result<A::Time> {
        init.atomics += 1;
        if let Some([saved, next]) = init.resume() {
            *last = saved;
            return Ok(next);
        }
        model.start_at(init.now);
        model.__check()?;
        first_deadline(init.now, model.ta(), model.initial_elapsed(), last)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn collect<K: Context, const INLINE: bool>(
        model: &A,
        last: &mut A::Time,
        y: &mut A::Outputs,
        now: A::Time,
        _: &mut K,
    ) -> Result<()> {
        model.output(y, Clock::new(now, elapsed_when_due(model, *last, now), Time::ZERO));
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn transition<K: Context, const INLINE: bool>(
        model: &mut A,
        last: &mut A::Time,
        x: &mut A::Inputs,
        Activation { now, next, collected }: Activation<A::Time>,
        cx: &mut K,
    ) -> Result<A::Time> {
        let elapsed = if collected || next <= now {
            elapsed_when_due(model, *last, now)
        } else {
            now.since(*last)
        };
        // Each branch settles its own deadline, so that `ta` is compiled next to the code that has
        // just chosen the state.
        let (kind, next) = if !collected {
            let deadline = model.external(x, Clock::new(now, elapsed, next.since(now)));
            clear::<A>(x);
            if !matches!(deadline, Deadline::Ignore) {
                *last = now;
            }
            (TransitionKind::External, settle(model, deadline, now, Some(next))?)
        } else if K::CLASSIC || x.is_empty() {
            // Under Classic DEVS one model sends in a step, and nothing leads back to it.
            model.internal(Clock::new(now, elapsed, Time::ZERO));
            *last = now;
            model.__check()?;
            let next = match model.__deadline() {
                Some(deadline) => deadline,
                None => schedule(now, model.ta())?,
            };
            (TransitionKind::Internal, next)
        } else {
            let deadline = model.confluent(x, Clock::new(now, elapsed, Time::ZERO));
            clear::<A>(x);
            *last = now;
            (TransitionKind::Confluent, settle(model, deadline, now, None)?)
        };
        if K::TRACED {
            let state = model.traced_state();
            let next = next.into();
            cx.emit(A::info(), EventKind::Transition { kind, state, next })?;
        }
        Ok(next)
    }

    fn discard_warm_up(model: &mut A, _: &mut A::Time, now: A::Time) -> Result<()> {
        model.discard_warm_up(now);
        Ok(())
    }

    #[inline]
    fn visit_states<S: StateVisitor<A::Time> + ?Sized>(
        model: &A,
        last: &A::Time,
        next: A::Time,
        visitor: &mut S,
    ) -> Result<()> {
        visitor.atomic(model, *last, next)
    }
}

#[inline(never)]
fn first_deadline<T: Time>(now: T, ta: T, elapsed: T, last: &mut T) -> Result<T> {
    schedule(Time::ZERO, ta)?;
    if !(elapsed >= Time::ZERO && elapsed <= ta && elapsed < Time::INFINITY) {
        let elapsed = elapsed.into();
        let ta = ta.into();
        return Err(Error::new(Cause::InvalidElapsed { elapsed, ta }));
    }
    *last = now.since(elapsed);
    // Not `last + ta`, which in floating point can fall before `now`.
    schedule(now, ta.since(elapsed))
}

/// e at the deadline `now`. Where the model does not read it, the optimizer drops all this.
#[cfg_attr(not(debug_assertions), inline(always))]
fn elapsed_when_due<A: Atomic>(model: &A, last: A::Time, now: A::Time) -> A::Time {
    match model.__deadline() {
        Some(_) => now.since(last),
        None => now.since_timer_set(last, model.ta()),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn clear<A: Atomic>(x: &mut A::Inputs) {
    if !A::__EMPTIES_INPUTS {
        x.clear();
    }
}

/// The time of the next event. `pending` is the deadline so far, unless it has just passed.
#[cfg_attr(not(debug_assertions), inline(always))]
fn settle<A: Atomic>(
    model: &A,
    deadline: Deadline<A::Time>,
    now: A::Time,
    pending: Option<A::Time>,
) -> Result<A::Time> {
    model.__check()?;
    match (deadline, pending) {
        (Deadline::Keep | Deadline::Ignore, Some(pending)) => Ok(pending),
        (Deadline::Restart | Deadline::Keep | Deadline::Ignore, _) => schedule(now, model.ta()),
        (Deadline::At(time), _) if time > now => Ok(time),
        // Not `time`, which may be -0.0, whose key is not that of 0.0.
        (Deadline::At(time), _) if time == now => Ok(now),
        (Deadline::At(time), _) => {
            Err(Error::new(Cause::InvalidDeadline { deadline: time.into() }))
        }
        (Deadline::__InvalidTa(ta), _) => Err(unschedulable(ta)),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn schedule<T: Time>(now: T, ta: T) -> Result<T> {
    now.deadline_after(ta).ok_or_else(|| unschedulable(ta))
}

#[cold]
#[inline(never)]
fn unschedulable<T: Time>(ta: T) -> Error {
    Error::new(if ta >= T::ZERO {
        Cause::TimeOverflow { ta: ta.into() }
    } else {
        Cause::InvalidTimeAdvance { ta: ta.into() }
    })
}
