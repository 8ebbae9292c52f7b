//! What the kernel keeps for each member of a collection, and the containers that hold it.

#[cfg(feature = "alloc")]
use crate::base::{MAX_DEPTH, MAX_MEMBERS};
use crate::kernel::event_list::{Inline, Storage};
use crate::kernel::traits::{Engine, Model, NodeOf};

/// A container of models, and the matching container for their slots.
pub trait Collection<M: Model>: AsRef<[M]> + AsMut<[M]> {
    type Slots: Clone + AsRef<[Slot<M>]> + AsMut<[Slot<M>]>;
    type Storage: Storage;

    fn slots(&self, depth: usize) -> Self::Slots;
}

impl<M: Model, const N: usize> Collection<M> for [M; N] {
    type Slots = [Slot<M>; N];
    type Storage = Inline<N>;

    fn slots(&self, depth: usize) -> Self::Slots {
        core::array::from_fn(|member| Slot::new(&self[member], depth))
    }
}

#[cfg(feature = "alloc")]
impl<M: Model> Collection<M> for alloc::vec::Vec<M> {
    type Slots = alloc::vec::Vec<Slot<M>>;
    type Storage = crate::kernel::event_list::OnHeap;

    fn slots(&self, depth: usize) -> Self::Slots {
        let mut slots = Self::Slots::new();
        // `start` refuses both cases. A plain loop keeps the stack of a debug build shallow.
        if depth <= MAX_DEPTH && self.len() <= MAX_MEMBERS {
            slots.reserve_exact(self.len());
            for model in self {
                slots.push(Slot::new(model, depth));
            }
        }
        slots
    }
}

/// What the kernel keeps for one member, apart from its deadline.
#[expect(missing_debug_implementations, reason = "a model need not have `Debug`")]
pub struct Slot<M: Model> {
    pub(super) inbox: M::Inputs,
    pub(super) node: NodeOf<M>,
}

impl<M: Model> Slot<M> {
    pub(super) fn new(model: &M, depth: usize) -> Self {
        Self { node: M::Engine::node(model, depth), inbox: Default::default() }
    }
}

impl<M: Model> Clone for Slot<M> {
    fn clone(&self) -> Self {
        Self { inbox: self.inbox.clone(), node: self.node.clone() }
    }
}
