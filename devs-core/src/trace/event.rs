//! What a tracer is told.

use core::fmt::{self, Debug};

use crate::info::{ModelInfo, PortInfo};
use crate::model::ports::{AnyPort, AnyPorts, each_port};
use crate::{AnyTime, Atomic, Path, Segment};

/// Something that happened to one model.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Event<'a> {
    /// The simulated time.
    pub time: AnyTime,
    /// Which model it happened to.
    pub path: &'a Path,
    /// That model's table.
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

/// The formalism of a run, as a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FormalismKind {
    /// Classic DEVS.
    Classic,
    /// Parallel DEVS.
    Parallel,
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

/// The state of an atomic model. Its `Debug` is the model's.
#[derive(Clone, Copy)]
pub struct State<'a> {
    model: &'a dyn Debug,
    index: Option<usize>,
}

impl<'a> State<'a> {
    pub(crate) fn of<A: Atomic>(model: &'a A) -> Self {
        Self { model, index: model.__state_index() }
    }

    /// In the rule form, the index of the variant in
    /// [`RulesInfo::states`](crate::info::RulesInfo::states).
    pub fn index(&self) -> Option<usize> {
        self.index
    }
}

impl Debug for State<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.model.fmt(f)
    }
}

/// The messages on a model's inputs, or on its outputs.
#[derive(Clone, Copy)]
pub struct Bags<'a>(&'a dyn AnyPorts);

impl<'a> Bags<'a> {
    pub(crate) fn new(ports: &'a dyn AnyPorts) -> Self {
        Self(ports)
    }

    /// The ports that hold messages, in declaration order.
    pub fn iter(&self) -> impl Iterator<Item = PortBag<'a>> + use<'a> {
        let ports = each_port(self.0).map(|(info, port)| PortBag { info, port });
        ports.filter(|bag| bag.port.count() > 0)
    }

    /// Whether there is no message at all.
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }
}

impl Debug for Bags<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter().map(|bag| (bag.info.name, bag.port))).finish()
    }
}

/// The messages on one port.
#[derive(Clone, Copy, Debug)]
pub struct PortBag<'a> {
    info: &'static PortInfo,
    port: &'a dyn AnyPort,
}

impl<'a> PortBag<'a> {
    /// The port.
    pub fn port(&self) -> &'static PortInfo {
        self.info
    }

    /// The messages, in the order of their arrival.
    pub fn messages(&self) -> impl Iterator<Item = &'a dyn Debug> + use<'a> {
        let port = self.port;
        (0..port.count()).filter_map(move |position| port.message(position))
    }
}

/// The imminent components of a coupled model. They are looked up only if a tracer asks.
#[derive(Clone, Copy)]
pub struct Candidates<'a>(&'a Listing<'a>);

type Listing<'a> = dyn Fn(&mut dyn FnMut(Segment)) + 'a;

impl<'a> Candidates<'a> {
    pub(crate) fn new(list: &'a Listing<'a>) -> Self {
        Self(list)
    }

    /// Calls `each` with every one, in declaration order and then by index.
    pub fn for_each(&self, mut each: impl FnMut(Segment)) {
        (self.0)(&mut each);
    }
}

impl Debug for Candidates<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut set = f.debug_set();
        self.for_each(|segment| _ = set.entry(&segment));
        set.finish()
    }
}
