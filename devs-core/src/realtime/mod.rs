//! Runs that keep pace with the wall clock.
//!
#![doc = include_str!("../../reference/real-time.md")]

mod pacer;
#[cfg(feature = "std")]
mod system;

use core::fmt;
use core::time::Duration;

pub use pacer::Pacer;
#[cfg(feature = "std")]
pub use system::{Disconnected, Handle, SystemClock};

use crate::{AnyTime, Error};

/// Real time, and the way that the world reaches a run. Firmware implements it on a timer and its
/// interrupts.
pub trait WallClock {
    /// The inputs of the model.
    type Inputs;

    /// The time since any fixed instant. It never goes back.
    fn now(&mut self) -> Duration;

    /// Returns the oldest signal, with the time at which it was given. If none is there, sleeps until
    /// one comes or the clock reads `deadline`. To wake early with `None` does no harm.
    ///
    /// Without a deadline, `None` says that no signal can come any more.
    fn wait(&mut self, deadline: Option<Duration>) -> Option<(Duration, Signal<Self::Inputs>)>;
}

/// What the world can tell a paced run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Signal<X> {
    /// Inject these inputs, at the simulated time that matches the signal's.
    Input(X),
    /// Hold simulated time. Inputs are still injected, and no event happens.
    Pause,
    /// Go on from there.
    Resume,
    /// Return to the caller.
    Stop,
}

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
    /// An event was later than the [tolerance](Pacer::tolerance). It is still pending.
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
