//! One place of a pool as a model: an `Option` that remembers who is in it.

use super::members::PoolSlot;
use crate::base::info::ModelInfo;
use crate::base::{Cause, Error, Result, Segment};
use crate::kernel::components::wrappers::Optional;
use crate::kernel::traits::{
    Activation, Context, Engine, HasEngine, Initialization, Model, NodeOf, StateVisitor,
};

impl<M: Model> HasEngine for PoolSlot<M> {
    type Engine = PoolSlotEngine;
}

#[diagnostic::do_not_recommend]
impl<M: Model> Model for PoolSlot<M> {
    type Time = M::Time;
    type Inputs = M::Inputs;
    type Outputs = M::Outputs;

    fn info() -> &'static ModelInfo {
        M::info()
    }
}

#[derive(Debug)]
pub struct PoolSlotEngine;

#[derive(Clone, Debug)]
pub struct PoolSlotNode<N> {
    node: Option<N>,
    number: u64,
    /// For the tracer, which hears of a removal when the model is gone.
    pub(super) table: Option<&'static ModelInfo>,
}

impl<M: Model> Engine<PoolSlot<M>> for PoolSlotEngine {
    type Node = PoolSlotNode<NodeOf<M>>;

    fn present(slot: &PoolSlot<M>) -> Option<&'static ModelInfo> {
        Optional::present(&slot.model)
    }

    #[inline]
    fn segment(slot_node: &Self::Node, place: Segment) -> Segment {
        Segment::member(place.static_name(), slot_node.number as usize)
    }

    fn node(slot: &PoolSlot<M>, depth: usize) -> Self::Node {
        let node = Optional::node(&slot.model, depth);
        PoolSlotNode { node, number: slot.number, table: Self::present(slot) }
    }

    fn start(
        slot: &mut PoolSlot<M>,
        slot_node: &mut Self::Node,
        init: &mut Initialization<M::Time>,
    ) -> Result<M::Time> {
        slot.is_changed = false;
        Optional::start(&mut slot.model, &mut slot_node.node, init)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn collect<K: Context, const INLINE: bool>(
        slot: &PoolSlot<M>,
        slot_node: &mut Self::Node,
        y: &mut M::Outputs,
        now: M::Time,
        cx: &mut K,
    ) -> Result<()> {
        Optional::collect::<K, INLINE>(&slot.model, &mut slot_node.node, y, now, cx)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn transition<K: Context, const INLINE: bool>(
        slot: &mut PoolSlot<M>,
        slot_node: &mut Self::Node,
        x: &mut M::Inputs,
        activation: Activation<M::Time>,
        cx: &mut K,
    ) -> Result<M::Time> {
        Optional::transition::<K, INLINE>(&mut slot.model, &mut slot_node.node, x, activation, cx)
    }

    fn discard_warm_up(
        slot: &mut PoolSlot<M>,
        slot_node: &mut Self::Node,
        now: M::Time,
    ) -> Result<()> {
        Optional::discard_warm_up(&mut slot.model, &mut slot_node.node, now)
    }

    fn visit_states<S: StateVisitor<M::Time> + ?Sized>(
        slot: &PoolSlot<M>,
        slot_node: &Self::Node,
        next: M::Time,
        visitor: &mut S,
    ) -> Result<()> {
        if slot.model.is_some() && slot.number != slot_node.number {
            return Err(Error::new(Cause::PoolChanged));
        }
        Optional::visit_states(&slot.model, &slot_node.node, next, visitor)
    }
}
