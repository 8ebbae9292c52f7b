//! The two formalisms, as types and as values.

/// [`Classic`] or [`Parallel`]. The trait is sealed.
pub trait Formalism: Rules + Copy + core::fmt::Debug + Send + Sync + 'static {}

pub trait Rules {
    const CLASSIC: bool;
    const KIND: FormalismKind =
        if Self::CLASSIC { FormalismKind::Classic } else { FormalismKind::Parallel };
}

/// Classic DEVS: `select` picks one imminent model for each step, and an input wins a tie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Classic;

/// Parallel DEVS: all imminent models act in one step, and δcon settles a tie with an input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Parallel;

impl Formalism for Classic {}

impl Formalism for Parallel {}

impl Rules for Classic {
    const CLASSIC: bool = true;
}

impl Rules for Parallel {
    const CLASSIC: bool = false;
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
