//! What a tracer is told.

use core::fmt::Debug;

use super::erased::{Bags, Candidates, State};
use crate::base::info::ModelInfo;
use crate::base::{AnyTime, FormalismKind, Path, Segment};

/// Something that happened to one model.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Event<'a> {
    /// The simulated time.
    pub time: AnyTime,
    /// Which model it happened to.
    pub path: &'a Path,
    /// The table of the model that it happened to.
    pub model: &'static ModelInfo,
    /// What happened.
    pub kind: EventKind<'a>,
}

/// The kinds of [`Event`]. A coupled model's events enclose those of its components:
///
/// ```text
/// trace      = Begin start { Step [collect] advance }
/// start      = Start (Initial | { start }) Done
/// collect    = Collect [Conflict] { collect } Output
/// advance    = [Input] Advance (Transition | { advance } { Removed | start }) Done
/// ```
///
/// Components come in declaration order, and members by index.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum EventKind<'a> {
    /// The trace begins. The path is the root's.
    #[non_exhaustive]
    Begin {
        /// The formalism of the run.
        formalism: FormalismKind,
    },
    /// The model joins the trace: at its beginning, or as a new member of a pool.
    #[non_exhaustive]
    Start {},
    /// The state in which an atomic model joins the trace.
    #[non_exhaustive]
    Initial {
        /// The state.
        state: State<'a>,
        /// The time of its last transition; negative after an initial elapsed time.
        last: AnyTime,
        /// Its deadline.
        next: AnyTime,
    },
    /// A step begins. The path is the root's.
    #[non_exhaustive]
    Step {},
    /// The model is due, and is asked for its outputs.
    #[non_exhaustive]
    Collect {},
    /// Several components of this coupled model are imminent, and `select` has picked one.
    #[non_exhaustive]
    Conflict {
        /// The imminent components.
        imminent: Candidates<'a>,
        /// The one that acts.
        selected: Segment,
    },
    /// What the model sends, which may be nothing.
    #[non_exhaustive]
    Output {
        /// The messages.
        bags: Bags<'a>,
    },
    /// What the model receives, which is never nothing.
    #[non_exhaustive]
    Input {
        /// The messages.
        bags: Bags<'a>,
    },
    /// The model is about to take its transition.
    #[non_exhaustive]
    Advance {
        /// Whether it was asked for its outputs in this step.
        collected: bool,
    },
    /// An atomic model has taken a transition.
    #[non_exhaustive]
    Transition {
        /// Which of the three.
        kind: TransitionKind,
        /// The new state.
        state: State<'a>,
        /// The new deadline.
        next: AnyTime,
    },
    /// This member of a pool has been removed, with everything inside it.
    #[non_exhaustive]
    Removed {},
    /// The model and all its components have started, or have taken their transitions.
    #[non_exhaustive]
    Done {
        /// The earliest deadline in the model.
        next: AnyTime,
    },
}

/// The transitions of an atomic model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TransitionKind {
    /// δint.
    Internal,
    /// δext.
    External,
    /// δcon.
    Confluent,
}
