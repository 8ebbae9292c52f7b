//! One place of a pool as a model: an `Option` that remembers who is in it.

use crate::error::{Cause, Error, Result};
use crate::info::ModelInfo;
use crate::kernel::survey::Survey;
use crate::kernel::wrappers::Optional;
use crate::kernel::{Context, Engine, NodeOf, Origin, Protocol, Turn};
use crate::model::pool::Seat;
use crate::{Model, Segment};

impl<M: Model> Protocol for Seat<M> {
    type Engine = Seated;
}

#[diagnostic::do_not_recommend]
impl<M: Model> Model for Seat<M> {
    type Time = M::Time;
    type Inputs = M::Inputs;
    type Outputs = M::Outputs;

    fn info() -> &'static ModelInfo {
        M::info()
    }
}

pub struct Seated;

#[derive(Clone)]
pub struct Occupant<N> {
    node: Option<N>,
    number: u64,
    /// For the tracer, which hears of a removal when the model is gone.
    pub(super) table: Option<&'static ModelInfo>,
}

impl<M: Model> Engine<Seat<M>> for Seated {
    type Node = Occupant<NodeOf<M>>;

    fn present(seat: &Seat<M>) -> Option<&'static ModelInfo> {
        Optional::present(&seat.model)
    }

    #[inline]
    fn segment(occupant: &Self::Node, place: Segment) -> Segment {
        Segment::member(place.static_name(), occupant.number as usize)
    }

    fn node(seat: &Seat<M>, depth: usize) -> Self::Node {
        let node = Optional::node(&seat.model, depth);
        Occupant { node, number: seat.number, table: Self::present(seat) }
    }

    fn start(
        seat: &mut Seat<M>,
        occupant: &mut Self::Node,
        origin: &mut Origin<M::Time>,
    ) -> Result<M::Time> {
        seat.is_changed = false;
        Optional::start(&mut seat.model, &mut occupant.node, origin)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn collect<K: Context, const INLINE: bool>(
        seat: &Seat<M>,
        occupant: &mut Self::Node,
        y: &mut M::Outputs,
        now: M::Time,
        cx: &mut K,
    ) -> Result<()> {
        Optional::collect::<K, INLINE>(&seat.model, &mut occupant.node, y, now, cx)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn transition<K: Context, const INLINE: bool>(
        seat: &mut Seat<M>,
        occupant: &mut Self::Node,
        x: &mut M::Inputs,
        turn: Turn<M::Time>,
        cx: &mut K,
    ) -> Result<M::Time> {
        Optional::transition::<K, INLINE>(&mut seat.model, &mut occupant.node, x, turn, cx)
    }

    fn discard_warm_up(seat: &mut Seat<M>, occupant: &mut Self::Node, now: M::Time) -> Result<()> {
        Optional::discard_warm_up(&mut seat.model, &mut occupant.node, now)
    }

    fn survey<S: Survey<M::Time>>(
        seat: &Seat<M>,
        occupant: &Self::Node,
        next: M::Time,
        survey: &mut S,
    ) -> Result<()> {
        if seat.model.is_some() && seat.number != occupant.number {
            return Err(Error::new(Cause::PoolChanged));
        }
        Optional::survey(&seat.model, &occupant.node, next, survey)
    }
}
