//! The coordinator of a coupled model. `coupled!` supplies the fields and the routing.

use super::agenda::Cursor;
use super::part::Part;
use super::select;
use super::survey::{Scope, Survey};
use super::{Context, Engine, MAX_DEPTH, Origin, Turn};
use crate::error::{Cause, Error, Result};
use crate::{Model, Ports, Time};

/// What `coupled!` generates.
pub trait Coupled: Model {
    /// A struct with one [`Part`] for each component.
    type Parts: Clone;

    /// Whether there are so many components that inlining them all would slow the build.
    const WIDE: bool;

    /// Whether there is a `structure` block.
    const REACTS: bool = false;

    fn __parts(&self, depth: usize) -> Self::Parts;

    /// Shows each component to `visitor`, in declaration order.
    fn __inspect<V: Inspect<Self::Time>>(&self, parts: &Self::Parts, visitor: &mut V)
    -> Result<()>;

    /// Hands each component to `visitor`, in declaration order.
    fn __update<V: Update<Self::Time>>(
        &mut self,
        parts: &mut Self::Parts,
        visitor: &mut V,
    ) -> Result<()>;

    #[inline]
    fn __select(&self, parts: &Self::Parts, now: Self::Time) -> Result<Choice> {
        select::by_priority(self, parts, now)
    }

    /// Collects the components that are due, and follows the arrows that start at them.
    fn __collect<K: Context>(
        &self,
        parts: &mut Self::Parts,
        y: &mut Self::Outputs,
        choice: Choice,
        now: Self::Time,
        cx: &mut K,
    ) -> Result<()>;

    /// Follows the arrows that start at `self`.
    fn __distribute(&self, parts: &mut Self::Parts, x: &mut Self::Inputs) -> Result<()>;

    /// Runs the `structure` block, and returns whether it had any message.
    #[inline]
    fn __react(&mut self, _: &mut Self::Parts) -> Result<bool> {
        Ok(false)
    }
}

/// A component's place in its coupled model.
#[derive(Clone, Copy)]
pub struct Place {
    pub name: &'static str,
    /// Its position among the components.
    pub position: usize,
    /// Its position in the `select` list.
    pub rank: usize,
}

/// One member of one component.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Choice {
    pub position: usize,
    pub member: usize,
}

impl Choice {
    pub const NOBODY: Self = Self { position: usize::MAX, member: 0 };

    /// The chosen member, if it belongs to the component at `position`.
    #[inline]
    pub fn within(self, position: usize) -> Option<usize> {
        (self.position == position).then_some(self.member)
    }
}

pub trait Inspect<T> {
    fn visit<P: Part<Time = T>>(&mut self, place: Place, field: &P::Field, part: &P) -> Result<()>;
}

pub trait Update<T> {
    fn visit<P: Part<Time = T>>(
        &mut self,
        name: &'static str,
        field: &mut P::Field,
        part: &mut P,
    ) -> Result<()>;
}

pub struct Coordinator;

impl<C: Coupled> Engine<C> for Coordinator {
    type Node = C::Parts;

    fn node(model: &C, depth: usize) -> C::Parts {
        model.__parts(depth + 1)
    }

    fn start(model: &mut C, parts: &mut C::Parts, origin: &mut Origin<C::Time>) -> Result<C::Time> {
        if origin.depth == MAX_DEPTH {
            return Err(Error::new(Cause::TooDeep { limit: MAX_DEPTH }));
        }
        origin.depth += 1;
        origin.deepest = origin.deepest.max(origin.depth);
        let mut start = Start { origin, next: Time::INFINITY };
        model.__update(parts, &mut start)?;
        start.origin.depth -= 1;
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
        turn: Turn<C::Time>,
        cx: &mut K,
    ) -> Result<C::Time> {
        if INLINE {
            transition(model, parts, x, turn.now, cx)
        } else {
            nested_transition(model, parts, x, turn.now, cx)
        }
    }

    fn discard_warm_up(model: &mut C, parts: &mut C::Parts, now: C::Time) -> Result<()> {
        model.__update(parts, &mut DiscardWarmUp(now))
    }

    fn survey<S: Survey<C::Time>>(
        model: &C,
        parts: &C::Parts,
        _: C::Time,
        survey: &mut S,
    ) -> Result<()> {
        let choice = match survey.scope() {
            Scope::Selected(now) => model.__select(parts, now)?,
            Scope::All | Scope::Imminent(_) => Choice::NOBODY,
        };
        model.__inspect(parts, &mut Tour { survey, choice })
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
    let choice = if K::CLASSIC { model.__select(parts, now)? } else { Choice::NOBODY };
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
        model.__distribute(parts, x)?;
        x.clear();
    }
    let mut advance = Advance { now, next: None, wide: C::WIDE, cx };
    model.__update(parts, &mut advance)?;
    if C::REACTS && model.__react(parts)? {
        let mut restructure = Restructure { now, next: Time::INFINITY, cx: advance.cx };
        model.__update(parts, &mut restructure)?;
        return Ok(restructure.next);
    }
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

struct Start<'a, T> {
    origin: &'a mut Origin<T>,
    next: T,
}

impl<T: Time> Update<T> for Start<'_, T> {
    fn visit<P: Part<Time = T>>(
        &mut self,
        name: &'static str,
        field: &mut P::Field,
        part: &mut P,
    ) -> Result<()> {
        part.start(field, name, self.origin)?;
        self.next = self.next.sooner(part.next());
        Ok(())
    }
}

struct Advance<'a, T, K> {
    now: T,
    /// The earliest deadline so far. `None` saves a comparison with infinity.
    next: Option<T>,
    wide: bool,
    cx: &'a mut K,
}

impl<T: Time, K: Context> Update<T> for Advance<'_, T, K> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit<P: Part<Time = T>>(
        &mut self,
        name: &'static str,
        field: &mut P::Field,
        part: &mut P,
    ) -> Result<()> {
        if !self.wide {
            part.transition(field, name, self.now, self.cx)?;
        } else if part.is_active::<K>(self.now) {
            outlined_transition(part, field, name, self.now, self.cx)?;
        }
        if !P::IS_PASSIVE {
            let own = part.next();
            self.next = Some(self.next.map_or(own, |next| next.sooner(own)));
        }
        Ok(())
    }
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
        self.next = self.next.sooner(part.next());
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

struct Tour<'a, S> {
    survey: &'a mut S,
    choice: Choice,
}

impl<T: Time, S: Survey<T>> Inspect<T> for Tour<'_, S> {
    fn visit<P: Part<Time = T>>(&mut self, place: Place, field: &P::Field, part: &P) -> Result<()> {
        let (mut cursor, now) = match self.survey.scope() {
            Scope::All => return part.survey(field, place.name, None, self.survey),
            Scope::Imminent(now) => (part.imminent(now), now),
            Scope::Selected(now) => (Cursor::over(self.choice.within(place.position)), now),
        };
        while let Some(member) = part.next_imminent(&mut cursor, now) {
            part.survey(field, place.name, Some(member), self.survey)?;
        }
        Ok(())
    }
}
