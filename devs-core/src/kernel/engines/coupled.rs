//! What `coupled!` generates for the coordinator: the components, the arrows and `select`.

use crate::base::Result;
use crate::kernel::components::part::Part;
use crate::kernel::traits::{Context, Model};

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

    /// Picks one of the components that are imminent at `now`.
    fn __select(&self, parts: &Self::Parts, now: Self::Time) -> Result<Choice>;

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
    fn __distribute(
        &self,
        parts: &mut Self::Parts,
        x: &mut Self::Inputs,
        now: Self::Time,
    ) -> Result<()>;

    /// Runs the `structure` block, and returns whether it had any message.
    #[inline]
    fn __react(&mut self, _: &mut Self::Parts) -> Result<bool> {
        Ok(false)
    }
}

/// A component's place in its coupled model.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub name: &'static str,
    /// Its position among the components.
    pub position: usize,
    /// Its position in the `select` list.
    pub rank: usize,
}

/// One member of one component.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
