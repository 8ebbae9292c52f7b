//! A parent's call into one child, whether a named component, a member or the root. The child's
//! segment joins the path here, for tracers on the way down and for errors on the way up.

use crate::base::info::ModelInfo;
use crate::base::{Cause, Error, Result, Segment};
use crate::event::{Bags, EventKind};
use crate::kernel::traits::{
    Activation, Context, Engine, Initialization, Model, NodeOf, Order, StateVisitor,
};
use crate::ports::{PortSet, Ports, each_port};

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn segment<M: Model>(node: &NodeOf<M>, place: Segment) -> Segment {
    M::Engine::segment(node, place)
}

pub(crate) fn start<M: Model>(
    model: &mut M,
    node: &mut NodeOf<M>,
    place: Segment,
    init: &mut Initialization<M::Time>,
) -> Result<M::Time> {
    let outcome = M::Engine::start(model, node, init);
    located(outcome, segment::<M>(node, place))
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn collect<M: Model, K: Context, const INLINE: bool>(
    model: &M,
    node: &mut NodeOf<M>,
    y: &mut M::Outputs,
    segment: Segment,
    now: M::Time,
    cx: &mut K,
) -> Result<()> {
    let segment = self::segment::<M>(node, segment);
    let outcome = if K::TRACED {
        traced_collect(model, node, y, segment, now, cx)
    } else {
        checked_collect::<M, K, INLINE>(model, node, y, now, cx)
    };
    located(outcome, segment)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn transition<M: Model, K: Context, const INLINE: bool>(
    model: &mut M,
    node: &mut NodeOf<M>,
    x: &mut M::Inputs,
    segment: Segment,
    activation: Activation<M::Time>,
    cx: &mut K,
) -> Result<M::Time> {
    let segment = self::segment::<M>(node, segment);
    if K::STEERABLE && !x.is_empty() {
        steer_bags(model, x, cx);
    }
    let outcome = if K::TRACED {
        traced_transition(model, node, x, segment, activation, cx)
    } else {
        checked_transition::<M, K, INLINE>(model, node, x, activation, cx)
    };
    located(outcome, segment)
}

/// Lets a steering put the messages for an atomic model in another order.
fn steer_bags<M: Model, K: Context>(model: &M, x: &mut M::Inputs, cx: &mut K) {
    if let Some(steering) = cx.steering().filter(|steering| steering.decides(Order::Bag))
        && M::Engine::present(model).is_some_and(|info| info.parts().is_empty())
    {
        x.shuffle(&mut |left| steering.pick(Order::Bag, left));
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn located<T>(outcome: Result<T>, segment: Segment) -> Result<T> {
    match outcome {
        Ok(value) => Ok(value),
        Err(error) => Err(error.within(segment)),
    }
}

#[inline]
pub(crate) fn visit_states<M: Model, S: StateVisitor<M::Time> + ?Sized>(
    model: &M,
    node: &NodeOf<M>,
    segment: Segment,
    next: M::Time,
    visitor: &mut S,
) -> Result<()> {
    let segment = self::segment::<M>(node, segment);
    let info = M::Engine::present(model);
    let mut outcome = enter(visitor, segment, info);
    if outcome.is_ok() {
        outcome = M::Engine::visit_states(model, node, next, visitor);
    }
    leave(visitor, segment, info, next, outcome)
}

// These two do not know the model, so they are compiled once for all.

fn enter<T, S: StateVisitor<T> + ?Sized>(
    visitor: &mut S,
    segment: Segment,
    info: Option<&'static ModelInfo>,
) -> Result<()> {
    info.map_or(Ok(()), |info| visitor.enter(segment, info))
}

fn leave<T, S: StateVisitor<T> + ?Sized>(
    visitor: &mut S,
    segment: Segment,
    info: Option<&'static ModelInfo>,
    next: T,
    outcome: Result<()>,
) -> Result<()> {
    located(outcome.and_then(|()| info.map_or(Ok(()), |info| visitor.leave(info, next))), segment)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn checked_collect<M: Model, K: Context, const INLINE: bool>(
    model: &M,
    node: &mut NodeOf<M>,
    y: &mut M::Outputs,
    now: M::Time,
    cx: &mut K,
) -> Result<()> {
    M::Engine::collect::<K, INLINE>(model, node, y, now, cx)?;
    check_room(y)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn checked_transition<M: Model, K: Context, const INLINE: bool>(
    model: &mut M,
    node: &mut NodeOf<M>,
    x: &mut M::Inputs,
    activation: Activation<M::Time>,
    cx: &mut K,
) -> Result<M::Time> {
    check_room(x)?;
    M::Engine::transition::<K, INLINE>(model, node, x, activation, cx)
}

fn traced_collect<M: Model, K: Context>(
    model: &M,
    node: &mut NodeOf<M>,
    y: &mut M::Outputs,
    segment: Segment,
    now: M::Time,
    cx: &mut K,
) -> Result<()> {
    let Some(info) = M::Engine::present(model) else { return Ok(()) };
    cx.enter(segment);
    cx.emit(info, EventKind::Collect {})?;
    checked_collect::<M, K, false>(model, node, y, now, cx)?;
    cx.emit(info, EventKind::Output { bags: Bags::new(y) })?;
    cx.leave();
    Ok(())
}

fn traced_transition<M: Model, K: Context>(
    model: &mut M,
    node: &mut NodeOf<M>,
    x: &mut M::Inputs,
    segment: Segment,
    activation: Activation<M::Time>,
    cx: &mut K,
) -> Result<M::Time> {
    let Some(info) = M::Engine::present(model) else {
        return checked_transition::<M, K, false>(model, node, x, activation, cx);
    };
    cx.enter(segment);
    if !x.is_empty() {
        cx.emit(info, EventKind::Input { bags: Bags::new(x) })?;
    }
    cx.emit(info, EventKind::Advance { collected: activation.collected })?;
    let next = checked_transition::<M, K, false>(model, node, x, activation, cx)?;
    cx.emit(info, EventKind::Done { next: next.into() })?;
    cx.leave();
    Ok(next)
}

/// Without `alloc`, `send` counts the messages that it has no room for.
#[inline]
fn check_room(ports: &impl PortSet) -> Result<()> {
    if cfg!(feature = "alloc") {
        return Ok(());
    }
    for (info, port) in each_port(ports) {
        if let Some(sent) = port.overflow() {
            let port = info.name;
            let reserved = info.reserve;
            return Err(Error::new(Cause::PortFull { port, sent, reserved }));
        }
    }
    Ok(())
}
