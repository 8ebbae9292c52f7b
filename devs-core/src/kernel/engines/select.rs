//! The imminent set of a coupled model, and Classic DEVS's choice from it.

use super::coupled::{Choice, Coupled, Inspect, Place};
use crate::base::{Result, Segment, Time};
use crate::event::{Candidates, EventKind};
use crate::kernel::components::part::{Part, Schedule};
use crate::kernel::event_list::Cursor;
use crate::kernel::traits::{Context, Order, Steering};

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn by_priority<C: Coupled>(model: &C, parts: &C::Parts, now: C::Time) -> Result<Choice> {
    let mut best = Best { now, rank: usize::MAX, choice: Choice::NOBODY };
    model.__inspect(parts, &mut best)?;
    // Only now, since to find a member can cost more than to know that there is one.
    let mut first = FirstMember { now, choice: best.choice };
    model.__inspect(parts, &mut first)?;
    Ok(first.choice)
}

/// The pick of a steering, if there is a tie and it decides those.
pub(crate) fn by_steering<C: Coupled>(
    model: &C,
    parts: &C::Parts,
    now: C::Time,
    steering: Option<&mut (dyn Steering + 'static)>,
) -> Option<Choice> {
    let steering = steering.filter(|steering| steering.decides(Order::Tie))?;
    let tied = Some(imminent(model, parts, now).count()).filter(|&count| count > 1)?;
    imminent(model, parts, now).nth(steering.pick(Order::Tie, tied))
}

/// The imminent set, in declaration order and then by index.
pub(crate) fn imminent<C: Coupled>(
    model: &C,
    parts: &C::Parts,
    now: C::Time,
) -> impl Iterator<Item = Choice> {
    let mut search = Search { now, position: 0, cursor: None, found: None };
    core::iter::from_fn(move || {
        model.__inspect(parts, &mut search).ok()?;
        search.found.take()
    })
}

/// The last of [`imminent`], found without a walk over the others.
pub(crate) fn last<C: Coupled>(model: &C, parts: &C::Parts, now: C::Time) -> Option<Choice> {
    let mut last = Last { now, found: None };
    model.__inspect(parts, &mut last).ok()?;
    last.found
}

/// The name of `choice`, and whether it is imminent.
pub(crate) fn look_up<C: Coupled>(
    model: &C,
    parts: &C::Parts,
    now: C::Time,
    choice: Choice,
) -> (Segment, bool) {
    let mut look_up = LookUp { now, choice, found: (Segment::named(""), false) };
    let visited = model.__inspect(parts, &mut look_up);
    debug_assert!(visited.is_ok());
    look_up.found
}

pub(crate) fn report_conflict<C: Coupled, K: Context>(
    model: &C,
    parts: &C::Parts,
    now: C::Time,
    choice: Choice,
    cx: &mut K,
) -> Result<()> {
    if imminent(model, parts, now).nth(1).is_none() {
        return Ok(());
    }
    let name = |choice| look_up(model, parts, now, choice).0;
    let list = |each: &mut dyn FnMut(Segment)| imminent(model, parts, now).map(name).for_each(each);
    let imminent = Candidates::new(&list);
    let selected = name(choice);
    cx.emit(C::info(), EventKind::Conflict { imminent, selected })
}

struct Best<T> {
    now: T,
    rank: usize,
    choice: Choice,
}

impl<T: Time> Inspect<T> for Best<T> {
    #[inline]
    fn visit<P: Part<Time = T>>(&mut self, place: Place, _: &P::Field, part: &P) -> Result<()> {
        if place.rank < self.rank && part.schedule().next() <= self.now {
            (self.rank, self.choice.position) = (place.rank, place.position);
        }
        Ok(())
    }
}

struct FirstMember<T> {
    now: T,
    choice: Choice,
}

impl<T: Time> Inspect<T> for FirstMember<T> {
    #[inline]
    fn visit<P: Part<Time = T>>(&mut self, place: Place, _: &P::Field, part: &P) -> Result<()> {
        if place.position == self.choice.position {
            self.choice.member = part
                .schedule()
                .next_imminent(&mut part.schedule().imminent(self.now), self.now)
                .unwrap_or(0);
        }
        Ok(())
    }
}

/// Finds one more imminent member on each visit.
struct Search<T> {
    now: T,
    position: usize,
    cursor: Option<Cursor>,
    found: Option<Choice>,
}

impl<T: Time> Inspect<T> for Search<T> {
    fn visit<P: Part<Time = T>>(&mut self, place: Place, _: &P::Field, part: &P) -> Result<()> {
        if place.position == self.position {
            let cursor = self.cursor.get_or_insert_with(|| part.schedule().imminent(self.now));
            match part.schedule().next_imminent(cursor, self.now) {
                Some(member) => self.found = Some(Choice { position: self.position, member }),
                None => (self.position, self.cursor) = (self.position + 1, None),
            }
        }
        Ok(())
    }
}

struct Last<T> {
    now: T,
    found: Option<Choice>,
}

impl<T: Time> Inspect<T> for Last<T> {
    fn visit<P: Part<Time = T>>(&mut self, place: Place, _: &P::Field, part: &P) -> Result<()> {
        if let Some(member) = part.schedule().last_imminent(self.now) {
            self.found = Some(Choice { position: place.position, member });
        }
        Ok(())
    }
}

struct LookUp<T> {
    now: T,
    choice: Choice,
    found: (Segment, bool),
}

impl<T: Time> Inspect<T> for LookUp<T> {
    fn visit<P: Part<Time = T>>(&mut self, place: Place, _: &P::Field, part: &P) -> Result<()> {
        if let Some(member) = self.choice.within(place.position) {
            self.found =
                (part.segment(place.name, member), part.schedule().is_imminent(member, self.now));
        }
        Ok(())
    }
}
