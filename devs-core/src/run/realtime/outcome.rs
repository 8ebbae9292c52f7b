//! How a paced run went.

use core::fmt;
use core::time::Duration;

use crate::base::{AnyTime, Error};

/// How a paced run came to return.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// It reached its limit, or has none and nothing more can happen.
    Finished,
    /// It was told to stop, or is paused and nobody is left to resume it.
    Stopped,
}

/// How long after their wall-clock times the events began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lateness {
    /// How many steps were paced.
    pub steps: u64,
    /// The sum of their delays.
    pub total: Duration,
    /// The longest.
    pub worst: Duration,
}

impl Lateness {
    /// The mean delay, which is 0 before the first step.
    pub fn mean(&self) -> Duration {
        self.total.div_f64(self.steps.max(1) as f64)
    }
}

/// Why a paced run could not go on.
#[derive(Clone)]
#[non_exhaustive]
#[allow(
    clippy::large_enum_variant,
    reason = "without an allocator an `Error` holds its path inline"
)]
pub enum PaceError {
    /// The simulator failed.
    Simulator(Error),
    /// An event was later than the [tolerance](super::Pacer::tolerance). It is still pending.
    #[non_exhaustive]
    Late {
        /// Its simulated time.
        time: AnyTime,
        /// How late it was.
        by: Duration,
    },
}

impl From<Error> for PaceError {
    fn from(error: Error) -> Self {
        Self::Simulator(error)
    }
}

impl fmt::Display for PaceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Simulator(error) => error.fmt(f),
            Self::Late { time, by } => write!(
                f,
                "the event at time {time} is {by:?} late, which is past the tolerance; lower the speed"
            ),
        }
    }
}

/// The message, since this is what `main` and `unwrap` print.
impl fmt::Debug for PaceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for PaceError {
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        match self {
            Self::Simulator(error) => error.source(),
            Self::Late { .. } => None,
        }
    }
}
