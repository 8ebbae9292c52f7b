//! The part that a coordinator keeps for each type of field.

use super::collection::CollectionPart;
use super::part::Part;
use super::single::SinglePart;
use super::slot::Collection;
use crate::base::info::ModelInfo;
use crate::kernel::traits::{Model, NodeOf};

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
    type Part = SinglePart<M>;

    const IS_COLLECTION: bool = false;
}

impl<M: Model, const N: usize> Component for [M; N] {
    type Member = M;
    type Part = CollectionPart<M, Self>;
}

#[cfg(feature = "alloc")]
impl<M: Model> Component for alloc::vec::Vec<M> {
    type Member = M;
    type Part = CollectionPart<M, Self>;
}

#[cfg(feature = "alloc")]
impl<M: Model> Component for super::pool::Pool<M> {
    type Member = M;
    type Part = super::pool::PoolPart<M>;
}

#[cfg(feature = "partition")]
impl<M: Model> Component for super::distributed::Distributed<M> {
    type Member = M;
    type Part = super::distributed::DistributedPart<M>;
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
    type Part = CollectionPart<M, C, super::threaded::Threads<M>>;
    #[cfg(not(feature = "threads"))]
    type Part = CollectionPart<M, C>;

    fn table() -> &'static ModelInfo {
        M::info()
    }
}
