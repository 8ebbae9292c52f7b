//! The coordinator of a coupled model. `coupled!` supplies the fields and the routing.

use super::coupled::{Choice, Coupled, Inspect, Place, Update};
use super::select;
use crate::base::{Cause, Error, MAX_DEPTH, Result, Time};
use crate::event::{Quantities, View};
use crate::kernel::components::part::{Part, Schedule};
use crate::kernel::event_list::Cursor;
use crate::kernel::traits::{Activation, Context, Engine, Initialization, Scope, StateVisitor};
use crate::ports::Ports;

#[derive(Debug)]
pub struct Coordinator;

impl<C: Coupled> Engine<C> for Coordinator {
    type Node = C::Parts;

    fn node(model: &C, depth: usize) -> C::Parts {
        model.__parts(depth + 1)
    }

    fn start(
        model: &mut C,
        parts: &mut C::Parts,
        init: &mut Initialization<C::Time>,
    ) -> Result<C::Time> {
        if init.depth == MAX_DEPTH {
            return Err(Error::new(Cause::TooDeep { limit: MAX_DEPTH }));
        }
        init.depth += 1;
        init.deepest = init.deepest.max(init.depth);
        let mut start = Start { init, next: Time::INFINITY };
        model.__update(parts, &mut start)?;
        start.init.depth -= 1;
        Ok(start.next)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn collect<K: Context, const INLINE: bool>(
        model: &C,
        parts: &mut C::Parts,
        y: &mut C::Outputs,
        now: C::Time,
        cx: &mut K,
    ) -> Result<()> {
        if INLINE {
            collect(model, parts, y, now, cx)
        } else {
            nested_collect(model, parts, y, now, cx)
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn transition<K: Context, const INLINE: bool>(
        model: &mut C,
        parts: &mut C::Parts,
        x: &mut C::Inputs,
        activation: Activation<C::Time>,
        cx: &mut K,
    ) -> Result<C::Time> {
        if INLINE {
            transition(model, parts, x, activation.now, cx)
        } else {
            nested_transition(model, parts, x, activation.now, cx)
        }
    }

    fn discard_warm_up(model: &mut C, parts: &mut C::Parts, now: C::Time) -> Result<()> {
        model.__update(parts, &mut DiscardWarmUp(now))
    }

    fn visit_states<S: StateVisitor<C::Time> + ?Sized>(
        model: &C,
        parts: &C::Parts,
        _: C::Time,
        visitor: &mut S,
    ) -> Result<()> {
        visitor.coupled(&Shown(model))?;
        let choice = match visitor.scope() {
            Scope::Selected(now) => model.__select(parts, now)?,
            Scope::All | Scope::Imminent(_) => Choice::NOBODY,
        };
        model.__inspect(parts, &mut VisitComponents { visitor, choice })
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn collect<C: Coupled, K: Context>(
    model: &C,
    parts: &mut C::Parts,
    y: &mut C::Outputs,
    now: C::Time,
    cx: &mut K,
) -> Result<()> {
    let choice = if !K::CLASSIC {
        Choice::NOBODY
    } else if K::STEERABLE
        && let Some(choice) = select::by_steering(model, parts, now, cx.steering())
    {
        choice
    } else {
        model.__select(parts, now)?
    };
    if K::CLASSIC && K::TRACED {
        select::report_conflict(model, parts, now, choice, cx)?;
    }
    model.__collect(parts, y, choice, now, cx)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn transition<C: Coupled, K: Context>(
    model: &mut C,
    parts: &mut C::Parts,
    x: &mut C::Inputs,
    now: C::Time,
    cx: &mut K,
) -> Result<C::Time> {
    if !x.is_empty() {
        model.__distribute(parts, x, now)?;
        x.clear();
    }
    let mut next = if C::WIDE {
        advance::<C, K, true>(model, parts, now, cx)?
    } else {
        advance::<C, K, false>(model, parts, now, cx)?
    };
    if C::REACTS && model.__react(parts)? {
        let mut restructure = Restructure { now, next: Time::INFINITY, cx };
        model.__update(parts, &mut restructure)?;
        next = restructure.next;
    }
    if K::TRACED && C::__HAS_QUANTITIES {
        cx.show(&Shown(model))?;
    }
    Ok(next)
}

/// Takes the components' transitions, and returns the earliest deadline.
#[cfg_attr(not(debug_assertions), inline(always))]
fn advance<C: Coupled, K: Context, const WIDE: bool>(
    model: &mut C,
    parts: &mut C::Parts,
    now: C::Time,
    cx: &mut K,
) -> Result<C::Time> {
    let mut advance = Advance::<_, _, WIDE> { now, next: None, cx };
    model.__update(parts, &mut advance)?;
    Ok(advance.next.unwrap_or(Time::INFINITY))
}

// These two end the forced inlining at each level, or build time would grow with the number of
// paths through the types. They lie inside any `Box`, so that the optimizer knows that nothing else
// points into `parts`.

fn nested_collect<C: Coupled, K: Context>(
    model: &C,
    parts: &mut C::Parts,
    y: &mut C::Outputs,
    now: C::Time,
    cx: &mut K,
) -> Result<()> {
    collect(model, parts, y, now, cx)
}

fn nested_transition<C: Coupled, K: Context>(
    model: &mut C,
    parts: &mut C::Parts,
    x: &mut C::Inputs,
    now: C::Time,
    cx: &mut K,
) -> Result<C::Time> {
    transition(model, parts, x, now, cx)
}

/// A coupled model, as a tracer sees it.
struct Shown<'a, C>(&'a C);

impl<C: Coupled> View for Shown<'_, C> {
    fn show_quantities(&self, quantities: &mut Quantities<'_>) {
        self.0.__quantities(quantities);
    }

    #[cfg(feature = "alloc")]
    fn shape(&self) -> Option<crate::event::Shape> {
        self.0.__shape()
    }
}

struct Start<'a, T> {
    init: &'a mut Initialization<T>,
    next: T,
}

impl<T: Time> Update<T> for Start<'_, T> {
    #[inline(never)]
    fn visit<P: Part<Time = T>>(
        &mut self,
        name: &'static str,
        field: &mut P::Field,
        part: &mut P,
    ) -> Result<()> {
        part.start(field, name, self.init)?;
        self.next = self.next.sooner(part.schedule().next());
        Ok(())
    }
}

/// `WIDE` is in its type, or both ways to take a transition would be compiled for each component.
struct Advance<'a, T, K, const WIDE: bool> {
    now: T,
    /// The earliest deadline so far. `None` saves a comparison with infinity.
    next: Option<T>,
    cx: &'a mut K,
}

impl<T: Time, K: Context, const WIDE: bool> Update<T> for Advance<'_, T, K, WIDE> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit<P: Part<Time = T>>(
        &mut self,
        name: &'static str,
        field: &mut P::Field,
        part: &mut P,
    ) -> Result<()> {
        if !WIDE {
            part.transition(field, name, self.now, self.cx)?;
        } else if part.is_active::<K>(self.now) {
            outlined_transition(part, field, name, self.now, self.cx)?;
        }
        if !P::IS_PASSIVE {
            let own = part.schedule().next();
            self.next = Some(sooner(self.next, own));
        }
        Ok(())
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn sooner<T: Time>(so_far: Option<T>, own: T) -> T {
    so_far.map_or(own, |next| next.sooner(own))
}

#[inline(never)]
fn outlined_transition<P: Part, K: Context>(
    part: &mut P,
    field: &mut P::Field,
    name: &'static str,
    now: P::Time,
    cx: &mut K,
) -> Result<()> {
    part.transition(field, name, now, cx)
}

struct Restructure<'a, T, K> {
    now: T,
    next: T,
    cx: &'a mut K,
}

impl<T: Time, K: Context> Update<T> for Restructure<'_, T, K> {
    #[inline]
    fn visit<P: Part<Time = T>>(
        &mut self,
        name: &'static str,
        field: &mut P::Field,
        part: &mut P,
    ) -> Result<()> {
        part.restructure(field, name, self.now, self.cx)?;
        self.next = self.next.sooner(part.schedule().next());
        Ok(())
    }
}

struct DiscardWarmUp<T>(T);

impl<T: Time> Update<T> for DiscardWarmUp<T> {
    fn visit<P: Part<Time = T>>(
        &mut self,
        _: &'static str,
        field: &mut P::Field,
        part: &mut P,
    ) -> Result<()> {
        part.discard_warm_up(field, self.0)
    }
}

struct VisitComponents<'a, S: ?Sized> {
    visitor: &'a mut S,
    choice: Choice,
}

impl<T: Time, S: StateVisitor<T> + ?Sized> Inspect<T> for VisitComponents<'_, S> {
    #[inline(never)]
    fn visit<P: Part<Time = T>>(&mut self, place: Place, field: &P::Field, part: &P) -> Result<()> {
        let (mut cursor, now) = match self.visitor.scope() {
            Scope::All => return part.visit_states(field, place.name, None, self.visitor),
            Scope::Imminent(now) => (part.schedule().imminent(now), now),
            Scope::Selected(now) => (Cursor::over(self.choice.within(place.position)), now),
        };
        while let Some(member) = part.schedule().next_imminent(&mut cursor, now) {
            part.visit_states(field, place.name, Some(member), self.visitor)?;
        }
        Ok(())
    }
}
