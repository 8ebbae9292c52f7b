//! The simulator of a flattened model. Unlike that of other atomic models, it passes faults on and
//! takes each deadline as it is, where `now + ta` would be rounded.

use super::Flat;
use super::resultant::Resultant;
use crate::error::{Cause, Error, Result};
use crate::kernel::leaf::Leaf;
use crate::kernel::survey::{Scope, Survey};
use crate::kernel::{Context, Engine, MAX_DEPTH, Origin, Turn};
use crate::time::Arithmetic;
use crate::trace::{EventKind, State, TransitionKind};
use crate::{Clock, Formalism, Model, Ports, Time};

pub struct Flattened;

impl<M: Model, F: Formalism> Engine<Flat<M, F>> for Flattened {
    /// The time of the last transition, by the clock outside.
    type Node = M::Time;

    fn root_name() -> &'static str {
        M::Engine::root_name()
    }

    fn node(_: &Flat<M, F>, _: usize) -> M::Time {
        Time::ZERO
    }

    fn start(
        flat: &mut Flat<M, F>,
        last: &mut M::Time,
        origin: &mut Origin<M::Time>,
    ) -> Result<M::Time> {
        let inside = flat.resultant.get_mut();
        if origin.depth + inside.depth > MAX_DEPTH {
            return Err(Error::new(Cause::TooDeep { limit: MAX_DEPTH }));
        }
        origin.deepest = origin.deepest.max(origin.depth + inside.depth);
        if inside.now != origin.now {
            origin.atomics += inside.atomics.saturating_sub(1);
            return Leaf::start(flat, last, origin);
        }
        origin.atomics += inside.atomics;
        *last = inside.last;
        Ok(inside.next)
    }

    fn collect<K: Context, const INLINE: bool>(
        flat: &Flat<M, F>,
        _: &mut M::Time,
        y: &mut M::Outputs,
        _: M::Time,
        _: &mut K,
    ) -> Result<()> {
        flat.resultant.lock().collect::<F>(&flat.model, y)
    }

    fn transition<K: Context, const INLINE: bool>(
        flat: &mut Flat<M, F>,
        last: &mut M::Time,
        x: &mut M::Inputs,
        Turn { now, next, collected }: Turn<M::Time>,
        cx: &mut K,
    ) -> Result<M::Time> {
        let clock = Clock::new(now, now.since(*last), next.since(now));
        let (model, inside) = (&mut flat.model, flat.resultant.get_mut());
        let kind = match (collected, x.is_empty()) {
            (true, true) => TransitionKind::Internal,
            (true, false) => TransitionKind::Confluent,
            (false, _) => TransitionKind::External,
        };
        if collected {
            inside.fire::<F>(model, x, clock)
        } else {
            inside.receive(model, x, clock)
        }?;
        *last = now;
        let next = deadline(inside, now)?;
        if K::TRACED {
            let (state, next) = (State::of(flat), next.into());
            cx.emit(Flat::<M, F>::info(), EventKind::Transition { kind, state, next })?;
        }
        Ok(next)
    }

    fn survey<S: Survey<M::Time>>(
        flat: &Flat<M, F>,
        last: &M::Time,
        next: M::Time,
        survey: &mut S,
    ) -> Result<()> {
        let outer_scope = survey.scope();
        if matches!(outer_scope, Scope::All) {
            return survey.atomic(flat, *last, next);
        }
        // A survey of who acts next looks inside, so that a fault can name the component.
        let inside = flat.resultant.lock();
        survey.set_scope(Scope::of_step::<F>(inside.next));
        M::Engine::survey(&flat.model, &inside.node, inside.next, survey)?;
        survey.set_scope(outer_scope);
        Ok(())
    }
}

/// The next event by the clock outside, which reads `now`.
fn deadline<M: Model>(inside: &Resultant<M>, now: M::Time) -> Result<M::Time> {
    if inside.now == now {
        return Ok(inside.next);
    }
    let ta = inside.next.since(inside.now);
    now.deadline_after(ta).ok_or_else(|| Error::new(Cause::TimeOverflow { ta: ta.into() }))
}
