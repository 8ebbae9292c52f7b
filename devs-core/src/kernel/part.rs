//! What a coordinator keeps for one field, and how it drives it.

use super::agenda::Cursor;
use super::collection::{Collection, Members};
use super::single::Single;
use super::survey::Survey;
use super::{Context, NodeOf, Origin};
use crate::error::Result;
use crate::info::ModelInfo;
use crate::{Model, Ports, Segment, Time};

/// The type of a field of a coupled model: a model or a collection of models.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a DEVS model",
    label = "not a model, nor a `Box`, `Option`, array or `Vec` of one",
    note = "if the field is plain data, mark it with `#[param]`"
)]
pub trait Component {
    type Member: Model;
    type Part: Part<Field = Self>;

    const IS_COLLECTION: bool = true;

    fn table() -> &'static ModelInfo {
        Self::Member::info()
    }
}

impl<M: Model> Component for M {
    type Member = M;
    type Part = Single<M>;

    const IS_COLLECTION: bool = false;
}

impl<M: Model, const N: usize> Component for [M; N] {
    type Member = M;
    type Part = Members<M, Self>;
}

#[cfg(feature = "alloc")]
impl<M: Model> Component for alloc::vec::Vec<M> {
    type Member = M;
    type Part = Members<M, Self>;
}

/// The type of a field that is marked `#[threads]`. Its bounds hold with and without the feature.
pub trait ThreadedComponent {
    type Member: Model;
    type Part: Part<Field = Self>;

    fn table() -> &'static ModelInfo;
}

impl<C, M> ThreadedComponent for C
where
    C: Component<Member = M> + Collection<M>,
    M: Model<Inputs: Send, Outputs: Send> + Send + Sync,
    NodeOf<M>: Send,
{
    type Member = M;
    #[cfg(feature = "threads")]
    type Part = super::threaded::Threaded<M, C>;
    #[cfg(not(feature = "threads"))]
    type Part = Members<M, C>;

    fn table() -> &'static ModelInfo {
        M::info()
    }
}

/// The deadlines, inboxes and nodes of one field. A lone model counts as member 0.
pub trait Part: Clone {
    type Field;
    type Time: Time;

    /// Whether it is known never to be due.
    const IS_PASSIVE: bool = false;

    fn new(field: &Self::Field, depth: usize) -> Self;

    fn start(
        &mut self,
        field: &mut Self::Field,
        name: &'static str,
        origin: &mut Origin<Self::Time>,
    ) -> Result<()>;

    fn segment(&self, name: &'static str, member: usize) -> Segment;

    /// The earliest deadline.
    fn next(&self) -> Self::Time;

    fn is_imminent(&self, member: usize, now: Self::Time) -> bool;

    /// A cursor over the imminent members.
    fn imminent(&self, now: Self::Time) -> Cursor;

    fn next_imminent(&self, cursor: &mut Cursor, now: Self::Time) -> Option<usize>;

    /// Whether a member may have been collected, or have mail.
    fn is_active<K: Context>(&self, now: Self::Time) -> bool;

    /// Takes the transitions of the members that were collected or have mail.
    fn transition<K: Context>(
        &mut self,
        field: &mut Self::Field,
        name: &'static str,
        now: Self::Time,
        cx: &mut K,
    ) -> Result<()>;

    /// Follows what a `structure` block has done to the field.
    #[inline]
    fn restructure<K: Context>(
        &mut self,
        _field: &mut Self::Field,
        _name: &'static str,
        _now: Self::Time,
        _cx: &mut K,
    ) -> Result<()> {
        Ok(())
    }

    fn discard_warm_up(&mut self, field: &mut Self::Field, now: Self::Time) -> Result<()>;

    /// Shows `member` to `survey`, or every member.
    fn survey<S: Survey<Self::Time>>(
        &self,
        field: &Self::Field,
        name: &'static str,
        member: Option<usize>,
        survey: &mut S,
    ) -> Result<()>;
}

/// A part as the start of arrows.
pub trait Source: Part {
    type Outputs: Ports;
    /// The part as the end of its own arrows.
    type Mail<'a>
    where
        Self: 'a;

    /// Whether any member is to be collected: an imminent one, or under Classic DEVS `selected`.
    #[inline]
    fn sends<K: Context>(&self, selected: Option<usize>, now: Self::Time) -> bool {
        !Self::IS_PASSIVE && if K::CLASSIC { selected.is_some() } else { self.next() <= now }
    }

    /// Runs λ of those members, of which there are some, and hands the outputs of each to `route`.
    fn collect<'a, K: Context>(
        &'a mut self,
        field: &Self::Field,
        name: &'static str,
        selected: Option<usize>,
        now: Self::Time,
        cx: &mut K,
        route: impl FnMut(usize, &mut Self::Outputs, &mut Self::Mail<'a>) -> Result<()>,
    ) -> Result<()>;
}
