//! The values that every layer speaks of: time, paths, formalisms, errors and the tables of models.

mod clock;
mod deadline;
mod error;
mod formalism;
pub mod info;
mod limits;
mod path;
mod statistic;
mod time;

pub use clock::Clock;
pub use deadline::Deadline;
pub(crate) use error::{Cause, Participants, Result, Stall};
pub use error::{Error, ErrorKind, TraceError};
pub use formalism::{Classic, Formalism, FormalismKind, Parallel};
pub use limits::MAX_DEPTH;
pub(crate) use limits::MAX_MEMBERS;
pub use path::{Path, Segment};
pub use statistic::{Statistic, statistic};
pub(crate) use time::BLOCK;
pub use time::{AnyTime, Arithmetic, Fractional, Ticks, Time};
