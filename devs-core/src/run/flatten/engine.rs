//! The simulator of a flattened model. Unlike that of other atomic models, it passes faults on and
//! takes each deadline as it is, where `now + ta` would be rounded.

use super::flat::Flat;
use super::resultant::Resultant;
use crate::base::info::ModelInfo;
use crate::base::{Arithmetic, Cause, Clock, Error, Formalism, MAX_DEPTH, Result, Time};
use crate::event::{EventKind, TransitionKind};
use crate::kernel::engines::simulator::AtomicSimulator;
use crate::kernel::rows;
use crate::kernel::traits::{
    Activation, AtomicState, Context, Engine, HasEngine, Implements, Initialization, Interface,
    Model, Scope, ShapeCheck, StateVisitor,
};
use crate::ports::Ports;

impl<M: Model, F: Formalism> HasEngine for Flat<M, F> {
    type Engine = FlatEngine;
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

#[derive(Debug)]
pub struct FlatEngine;

#[derive(Clone, Debug)]
pub struct Stamps<T> {
    /// The time of the last transition, by the clock outside.
    last: T,
    /// The timers inside, as the simulator left them. An edit must not change them.
    inside: [T; 2],
}

impl<M: Model, F: Formalism> Engine<Flat<M, F>> for FlatEngine {
    type Node = Stamps<M::Time>;

    fn root_name() -> &'static str {
        M::Engine::root_name()
    }

    fn node(_: &Flat<M, F>, _: usize) -> Self::Node {
        Stamps { last: Time::ZERO, inside: [Time::ZERO; 2] }
    }

    fn start(
        flat: &mut Flat<M, F>,
        Stamps { last, inside: stamped }: &mut Self::Node,
        init: &mut Initialization<M::Time>,
    ) -> Result<M::Time> {
        let inside = flat.resultant.get_mut();
        *stamped = inside.timers();
        if init.depth + inside.depth > MAX_DEPTH {
            return Err(Error::new(Cause::TooDeep { limit: MAX_DEPTH }));
        }
        init.deepest = init.deepest.max(init.depth + inside.depth);
        if let Some([saved, next]) = init.resume() {
            init.atomics += inside.atomics;
            *last = saved;
            return Ok(next);
        }
        if inside.now != init.now {
            if inside.now != Time::ZERO {
                init.atomics += inside.atomics.saturating_sub(1);
                return AtomicSimulator::start(flat, last, init);
            }
            // A new member of a pool.
            inside.restart(&mut flat.model, init.now)?;
            *stamped = inside.timers();
        }
        init.atomics += inside.atomics;
        *last = inside.last;
        Ok(inside.next)
    }

    fn collect<K: Context, const INLINE: bool>(
        flat: &Flat<M, F>,
        _: &mut Self::Node,
        y: &mut M::Outputs,
        _: M::Time,
        cx: &mut K,
    ) -> Result<()> {
        flat.resultant.lock().collect::<F>(&flat.model, y, cx)
    }

    fn transition<K: Context, const INLINE: bool>(
        flat: &mut Flat<M, F>,
        Stamps { last, inside: stamped }: &mut Self::Node,
        x: &mut M::Inputs,
        Activation { now, next, collected }: Activation<M::Time>,
        cx: &mut K,
    ) -> Result<M::Time> {
        let clock = Clock::new(now, now.since(*last), next.since(now));
        let model = &mut flat.model;
        let inside = flat.resultant.get_mut();
        let kind = match (collected, x.is_empty()) {
            (true, true) => TransitionKind::Internal,
            (true, false) => TransitionKind::Confluent,
            (false, _) => TransitionKind::External,
        };
        if collected {
            inside.fire::<F>(model, x, clock, cx)
        } else {
            inside.receive(model, x, clock, cx)
        }?;
        *last = now;
        *stamped = inside.timers();
        let next = deadline(inside, now)?;
        if K::TRACED {
            let state = flat.traced_state();
            let next = next.into();
            cx.emit(Flat::<M, F>::info(), EventKind::Transition { kind, state, next })?;
        }
        Ok(next)
    }

    fn discard_warm_up(flat: &mut Flat<M, F>, stamps: &mut Self::Node, now: M::Time) -> Result<()> {
        let inside = flat.resultant.get_mut();
        let is_in_step = stamps.last == inside.last;
        let now = if is_in_step { now } else { inside.last + now.since(stamps.last) };
        M::Engine::discard_warm_up(&mut flat.model, &mut inside.node, now)
    }

    fn visit_states<S: StateVisitor<M::Time> + ?Sized>(
        flat: &Flat<M, F>,
        Stamps { last, inside: stamped }: &Self::Node,
        next: M::Time,
        visitor: &mut S,
    ) -> Result<()> {
        let outer_scope = visitor.scope();
        if matches!(outer_scope, Scope::All) {
            let inside = flat.resultant.lock();
            if visitor.enters_flattened() {
                if *last != inside.last {
                    visitor.own_clock(*last, inside.last);
                }
                return M::Engine::visit_states(&flat.model, &inside.node, inside.next, visitor);
            }
            if inside.timers() != *stamped {
                return Err(Error::new(Cause::TimersChanged));
            }
            M::Engine::visit_states(&flat.model, &inside.node, inside.next, &mut ShapeCheck)?;
            drop(inside);
            return visitor.atomic(flat, *last, next);
        }
        // A visitor of who acts next looks inside, so that a fault can name the component.
        let inside = flat.resultant.lock();
        visitor.set_scope(Scope::of_step::<F>(inside.next));
        M::Engine::visit_states(&flat.model, &inside.node, inside.next, visitor)?;
        visitor.set_scope(outer_scope);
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
