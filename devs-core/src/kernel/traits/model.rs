//! What every model is, and what runs it. Each of these traits names the other.

use super::context::Context;
use super::initialization::Initialization;
use super::read_back::ReadBack;
use super::state_visitor::StateVisitor;
use crate::base::info::ModelInfo;
use crate::base::{ClockUse, Result, Segment, Time};
use crate::event::Quantities;
use crate::ports::Ports;

use core::fmt::Debug;

/// An atomic or coupled model: what a [`Simulator`](crate::Simulator) runs, and what a coupled
/// model holds as a component.
///
/// Only the macros and [`Flat`](crate::Flat) implement it. A `Box` of a
/// model is that model; an `Option` of one is passive and deaf while it is `None`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a DEVS model",
    label = "not a model",
    note = "a model is made by `#[atomic]` or `coupled!`, and one of processes by `Processes::new`",
    note = "in a coupled model, mark a field of plain data with `#[param]`"
)]
pub trait Model: HasEngine<Engine: Engine<Self>> + Debug + Sized {
    /// The time base.
    type Time: Time;
    /// X: a struct with one [`Port`](crate::Port) for each input.
    type Inputs: Ports;
    /// Y: a struct with one [`Port`](crate::Port) for each output.
    type Outputs: Ports;

    /// The model's constant table of ports, states, rules and couplings.
    fn info() -> &'static ModelInfo;
}

/// The hidden half of [`Model`].
pub trait HasEngine {
    type Engine;

    /// Whether no state has a `ta`, so that the model is never due.
    const __IS_PASSIVE: bool = false;

    /// Whether δext and δcon leave every input empty.
    const __EMPTIES_INPUTS: bool = false;

    /// Whether a coupled model has quantities.
    const __HAS_QUANTITIES: bool = false;

    /// Those of `#[quantities]`.
    fn __quantities(&self, _: &mut Quantities<'_>) {}

    /// That of a cell space.
    #[cfg(feature = "alloc")]
    fn __shape(&self) -> Option<crate::event::Shape> {
        None
    }

    /// The index of the current variant, in the rule form.
    #[inline]
    fn __state_index(&self) -> Option<usize> {
        None
    }

    /// What an atomic model reads of its clock, as far as its definition shows.
    #[inline]
    fn __clock_use(&self) -> ClockUse {
        ClockUse { now: true, elapsed: true }
    }

    /// How the model is read from a checkpoint, if its definition alone shows that it can be.
    #[inline]
    fn __read_back() -> Option<ReadBack<Self>>
    where
        Self: Sized,
    {
        None
    }
}

/// What the kernel keeps for a model, apart from its inbox and deadline, which its parent keeps.
pub type NodeOf<M> = <<M as HasEngine>::Engine as Engine<M>>::Node;

/// The simulator or coordinator for one kind of model.
pub trait Engine<M: Model> {
    type Node: Clone;

    /// The model's name where it is the root.
    fn root_name() -> &'static str {
        M::info().root_name
    }

    /// The table of the model that is really there, if any is.
    #[inline]
    fn present(_: &M) -> Option<&'static ModelInfo> {
        Some(M::info())
    }

    /// The model's name in a path, given that of its `place`.
    #[inline]
    fn segment(_: &Self::Node, place: Segment) -> Segment {
        place
    }

    /// Whether the model is an [`Outbox`](crate::Outbox) with messages in it.
    #[inline]
    fn is_filled_outbox(_: &M) -> bool {
        false
    }

    /// A node in the shape of `model`, which lies inside `depth` coupled models. Nothing is built
    /// past [`MAX_DEPTH`](crate::base::MAX_DEPTH), where `start` refuses to go.
    fn node(model: &M, depth: usize) -> Self::Node;

    /// Schedules the first events, and returns the earliest.
    fn start(
        model: &mut M,
        node: &mut Self::Node,
        init: &mut Initialization<M::Time>,
    ) -> Result<M::Time>;

    /// Runs λ of a model that is due at `now`. An atomic model is always inlined, and a coupled one
    /// only under `INLINE`, which is for the root.
    fn collect<K: Context, const INLINE: bool>(
        model: &M,
        node: &mut Self::Node,
        y: &mut M::Outputs,
        now: M::Time,
        cx: &mut K,
    ) -> Result<()>;

    /// Takes the transition of a model that was collected or has input. Empties `x`, and returns the
    /// new deadline.
    fn transition<K: Context, const INLINE: bool>(
        model: &mut M,
        node: &mut Self::Node,
        x: &mut M::Inputs,
        activation: Activation<M::Time>,
        cx: &mut K,
    ) -> Result<M::Time>;

    /// Calls [`Atomic::discard_warm_up`](crate::Atomic::discard_warm_up) on every atomic model.
    fn discard_warm_up(model: &mut M, node: &mut Self::Node, now: M::Time) -> Result<()>;

    /// Shows the model to `visitor`, and fails if it has lost the shape of its node.
    fn visit_states<S: StateVisitor<M::Time> + ?Sized>(
        model: &M,
        node: &Self::Node,
        next: M::Time,
        visitor: &mut S,
    ) -> Result<()>;
}

/// The circumstances of one transition.
#[derive(Clone, Copy, Debug)]
pub struct Activation<T> {
    pub now: T,
    /// The model's deadline so far.
    pub next: T,
    /// Whether the model was collected in this step.
    pub collected: bool,
}
