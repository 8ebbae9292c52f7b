//! The answer of a rule.

use crate::base::Explorable;

/// The answer of a [`Rule`](super::Rule) or a [`GraphRule`](super::GraphRule). If the cell would end in `state` anyway,
/// nothing happens, and no delay starts again.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Change<S, T = f64> {
    pub(super) state: S,
    pub(super) delay: T,
    pub(super) cancels: Cancels,
    pub(super) is_at_once: bool,
}

/// Which of the changes on their way give way to a new one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cancels {
    All,
    /// Those that would come at its time, or later.
    Overtaken,
    Simultaneous,
}

/// What a new output does to those on their way, where a cell changes [at once](Change::at_once). The names and
/// meanings are Cadmium's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Explorable)]
#[cfg_attr(
    any(feature = "scenario", feature = "serde"),
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
#[explore(crate = crate)]
pub enum OutputDelay {
    /// It replaces them all.
    #[default]
    Inertial,
    /// It replaces only one that has the same time. So an older state can come out after a newer one.
    Transport,
    /// It replaces those that it would overtake.
    Hybrid,
}

impl<S, T> Change<S, T> {
    /// The change happens whatever the rule says meanwhile, so even a short pulse comes through. It
    /// replaces only changes that it would overtake.
    pub fn transport(state: S, delay: T) -> Self {
        Self { state, delay, cancels: Cancels::Overtaken, is_at_once: false }
    }

    /// The change replaces every one that is on its way. So a state comes through only if the rule asks
    /// for it throughout the delay.
    pub fn inertial(state: S, delay: T) -> Self {
        Self { state, delay, cancels: Cancels::All, is_at_once: false }
    }

    /// The cell takes `state` at once, as in Cadmium, and only the news of it is delayed. The rule's next answer builds
    /// on it, even in the same instant.
    ///
    /// A cell that has changed at once cannot go back to delaying its state. To mix the two is an
    /// [`InvalidDelay`](crate::ErrorKind::InvalidDelay).
    pub fn at_once(state: S, kind: OutputDelay, delay: T) -> Self {
        let cancels = match kind {
            OutputDelay::Inertial => Cancels::All,
            OutputDelay::Transport => Cancels::Simultaneous,
            OutputDelay::Hybrid => Cancels::Overtaken,
        };
        Self { state, delay, cancels, is_at_once: true }
    }
}
