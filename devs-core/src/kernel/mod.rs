//! The abstract simulator, monomorphized.
//!
//! A model's deadlines and inboxes live in a tree of nodes beside the modeller's own struct. A step
//! walks both trees twice:
//!
//! 1. *Collect.* Down to the imminent atomics (under Classic DEVS, the one that `select` picks),
//!    which run λ. Each coordinator moves what its children sent into their siblings' inboxes or
//!    its own outputs.
//! 2. *Transition.* Down to every model that was collected or has mail. Each coordinator moves its
//!    own inputs into its children's inboxes, each atomic takes δint, δext or δcon, and the
//!    earliest deadline comes back up. On that way up a coordinator runs its `structure` block.

pub mod agenda;
pub mod collection;
pub mod context;
pub mod coordinator;
pub mod fold;
pub mod leaf;
mod mail;
pub mod origin;
mod outbox;
pub mod part;
#[cfg(feature = "alloc")]
pub mod pool;
pub mod route;
pub mod select;
pub mod single;
pub mod structure;
pub mod survey;
#[cfg(feature = "threads")]
mod threaded;
pub mod verdict;
pub mod visit;
pub mod wrappers;

pub use context::Context;
pub use origin::Origin;

use crate::error::Result;
use crate::info::ModelInfo;
use crate::{Model, Segment};
use survey::Survey;

/// The most coupled models that may lie inside one another. Every pass recurses that deep, and
/// this many levels fit a 2 MiB stack in a debug build.
pub const MAX_DEPTH: usize = 500;

/// The hidden half of [`Model`].
pub trait Protocol {
    type Engine;

    /// Whether no state has a `ta`, so that the model is never due.
    const __IS_PASSIVE: bool = false;

    /// Whether δext and δcon leave every input empty.
    const __EMPTIES_INPUTS: bool = false;

    /// The index of the current variant, in the rule form.
    #[inline]
    fn __state_index(&self) -> Option<usize> {
        None
    }
}

/// What the kernel keeps for a model, apart from its inbox and deadline, which its parent keeps.
pub type NodeOf<M> = <<M as Protocol>::Engine as Engine<M>>::Node;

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

    /// A node in the shape of `model`, which lies inside `depth` coupled models. Nothing is built
    /// past [`MAX_DEPTH`], where `start` refuses to go.
    fn node(model: &M, depth: usize) -> Self::Node;

    /// Schedules the first events, and returns the earliest.
    fn start(model: &mut M, node: &mut Self::Node, origin: &mut Origin<M::Time>)
    -> Result<M::Time>;

    /// Runs λ of a model that is due at `now`. An atomic model is always inlined, and a coupled one
    /// only under `INLINE`, which is for the root.
    fn collect<K: Context, const INLINE: bool>(
        model: &M,
        node: &mut Self::Node,
        y: &mut M::Outputs,
        now: M::Time,
        cx: &mut K,
    ) -> Result<()>;

    /// Takes the transition of a model that was collected or has mail. Empties `x`, and returns the
    /// new deadline.
    fn transition<K: Context, const INLINE: bool>(
        model: &mut M,
        node: &mut Self::Node,
        x: &mut M::Inputs,
        turn: Turn<M::Time>,
        cx: &mut K,
    ) -> Result<M::Time>;

    /// Calls [`Atomic::discard_warm_up`](crate::Atomic::discard_warm_up) on every atomic model.
    fn discard_warm_up(model: &mut M, node: &mut Self::Node, now: M::Time) -> Result<()>;

    /// Shows the model to `survey`, and fails if it has lost the shape of its node.
    fn survey<S: Survey<M::Time>>(
        model: &M,
        node: &Self::Node,
        next: M::Time,
        survey: &mut S,
    ) -> Result<()>;
}

/// The circumstances of one transition.
#[derive(Clone, Copy)]
pub struct Turn<T> {
    pub now: T,
    /// The model's deadline so far.
    pub next: T,
    /// Whether the model was collected in this step.
    pub collected: bool,
}
