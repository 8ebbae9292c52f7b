//! What a `select` function chooses from.

use core::fmt;

use super::coupled::{Choice, Coupled};
use super::select;
use crate::base::{Cause, Error, Result};

/// A coupled model with a `select` function, and so with an enum of its components.
pub trait Selects: Coupled {
    type Component: Copy + fmt::Debug;

    fn __component(&self, choice: Choice) -> Self::Component;

    fn __choice(&self, component: Self::Component) -> Choice;
}

pub fn by_function<C: Selects>(
    model: &C,
    parts: &C::Parts,
    now: C::Time,
    function: impl FnOnce(Imminent<'_, C>) -> C::Component,
) -> Result<Choice> {
    let choice = model.__choice(function(Imminent { model, parts, now }));
    match select::look_up(model, parts, now, choice) {
        (_, true) => Ok(choice),
        (picked, false) => Err(Error::new(Cause::InvalidSelect { picked })),
    }
}

/// The imminent set of the coupled model `M`, which is never empty: the argument of a `select`
/// function.
///
/// Its members are values of a generated enum, `SystemComponent` for a model `System`, with one
/// variant for each component: `Light` for a field `light`, and `Workers(index)` for a collection
/// `workers`. The index of a pool's member is its key.
pub struct Imminent<'a, M: Selects> {
    model: &'a M,
    parts: &'a M::Parts,
    now: M::Time,
}

impl<'a, M: Selects> Imminent<'a, M> {
    /// The imminent components, in declaration order and then by index.
    ///
    /// A walk over all of them, as in `max` or `count`, takes time in proportion to their number, and
    /// `select` runs once for each. The other methods here do not walk, so prefer them where
    /// thousands tie.
    pub fn iter(&self) -> impl Iterator<Item = M::Component> + use<'a, M> {
        Iter { set: *self, rest: select::imminent(self.model, self.parts, self.now) }
    }

    /// The first of [`iter`](Self::iter): what a model without a `select` would pick.
    pub fn first(&self) -> M::Component {
        self.iter().next().expect("the imminent set is never empty")
    }

    /// The last of [`iter`](Self::iter).
    pub fn last(&self) -> M::Component {
        let last = select::last(self.model, self.parts, self.now);
        self.model.__component(last.expect("the imminent set is never empty"))
    }

    /// Whether `component` is imminent.
    pub fn contains(&self, component: M::Component) -> bool {
        select::look_up(self.model, self.parts, self.now, self.model.__choice(component)).1
    }
}

/// A type of its own, so that `iter().last()` is as quick as `last()`.
struct Iter<'a, M: Selects, I> {
    set: Imminent<'a, M>,
    rest: I,
}

impl<M: Selects, I: Iterator<Item = Choice>> Iterator for Iter<'_, M, I> {
    type Item = M::Component;

    fn next(&mut self) -> Option<M::Component> {
        self.rest.next().map(|choice| self.set.model.__component(choice))
    }

    fn last(mut self) -> Option<M::Component> {
        self.rest.next().map(|_| self.set.last())
    }
}

impl<M: Selects> Clone for Imminent<'_, M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M: Selects> Copy for Imminent<'_, M> {}

impl<M: Selects> fmt::Debug for Imminent<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
