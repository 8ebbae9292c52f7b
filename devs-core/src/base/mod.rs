//! The values that every layer speaks of: time, paths, formalisms, errors and the tables of models.

mod clock;
mod deadline;
mod error;
#[cfg(feature = "alloc")]
mod explorable;
mod formalism;
pub mod info;
mod limits;
mod path;
mod statistic;
mod time;

pub use clock::{Clock, ClockUse};
pub use deadline::Deadline;
pub(crate) use error::{Cause, Participants, Result, Stall};
pub use error::{Error, ErrorKind, TraceError};
#[cfg(feature = "explore")]
pub(crate) use explorable::Detail;
#[cfg(feature = "alloc")]
pub(crate) use explorable::Serial;
#[cfg(feature = "random")]
pub(crate) use explorable::StreamState;
#[cfg(feature = "alloc")]
pub use explorable::{Explorable, Instants, StateVector};
pub use formalism::{Classic, Formalism, FormalismKind, Parallel};
pub use limits::MAX_DEPTH;
pub(crate) use limits::MAX_MEMBERS;
pub use path::{Path, Segment};
pub use statistic::{Statistic, statistic};
pub(crate) use time::BLOCK;
pub use time::{AnyTime, Arithmetic, Fractional, Ticks, Time};
