//! What a search says of a property.

use std::fmt;

/// What a search says of one property, or of all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It holds.
    Proved,
    /// It does not hold.
    Refuted,
    /// The search has not seen every run, and says nothing either way.
    Incomplete(Cutoff),
}

/// What kept a search from seeing every run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cutoff {
    /// There are more than [`state_limit`](super::Explore::state_limit).
    States,
    /// Runs go on past [`step_limit`](super::Explore::step_limit).
    Steps,
    /// Runs go on past the time of [`until`](super::Explore::until).
    Time,
    /// It would need more than [`memory_limit`](super::Explore::memory_limit).
    Memory,
    /// Its [`timeout`](super::Explore::timeout) has run out.
    Timeout,
    /// One state can go on in more than 2²⁰ ways, or one step makes more than 1,000 decisions.
    Branches,
    /// The model draws random numbers that are no choices, so only one sequence of them was tried.
    Draws,
    /// It stopped at a counterexample to another property, or runs end in an error of the model.
    Counterexample,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Proved => f.write_str("proved"),
            Self::Refuted => f.write_str("refuted"),
            Self::Incomplete(cutoff) => write!(f, "incomplete, since {cutoff}"),
        }
    }
}

impl fmt::Display for Cutoff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::States => "the search reached its limit on states",
            Self::Steps => "the search reached its limit on steps",
            Self::Time => "the search reached its limit on simulated time",
            Self::Memory => "the search reached its limit on memory",
            Self::Timeout => "the search reached its timeout",
            Self::Branches => "a state has more ways to go on than a search tries",
            Self::Draws => {
                "the model draws random numbers, and only one sequence of them was tried"
            }
            Self::Counterexample => "the search stopped at a counterexample",
        })
    }
}
