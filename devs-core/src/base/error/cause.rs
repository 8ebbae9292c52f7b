//! The values behind an error, and its wording.

use core::fmt;

use super::kind::ErrorKind;
use super::trace::TraceError;
use crate::base::path::{Path, Segment};
use crate::base::time::AnyTime;

#[derive(Clone)]
pub(crate) enum Cause {
    InvalidTimeAdvance {
        ta: AnyTime,
    },
    #[cfg(feature = "blocks")]
    InvalidDraw {
        what: &'static str,
        drawn: f64,
    },
    #[cfg(feature = "blocks")]
    LateReplay {
        due: AnyTime,
    },
    #[cfg(feature = "blocks")]
    InexactStay {
        stay: f64,
        rounding: f64,
    },
    #[cfg(feature = "cells")]
    InvalidCellDelay {
        delay: AnyTime,
    },
    /// One that is put into words where it is found.
    #[cfg(feature = "alloc")]
    Stated {
        kind: ErrorKind,
        message: alloc::string::String,
    },
    InvalidElapsed {
        elapsed: AnyTime,
        ta: AnyTime,
    },
    InvalidDeadline {
        deadline: AnyTime,
    },
    TimeOverflow {
        ta: AnyTime,
    },
    InvalidLimit,
    IndexOutOfRange {
        arrow: &'static str,
        receiver: Segment,
        len: usize,
    },
    #[cfg(feature = "alloc")]
    StaleKey {
        arrow: &'static str,
        receiver: Segment,
    },
    #[cfg(feature = "alloc")]
    ForeignKey {
        arrow: &'static str,
        pool: &'static str,
    },
    SelfLoop {
        arrow: &'static str,
    },
    InvalidSelect {
        picked: Segment,
    },
    PortFull {
        port: &'static str,
        sent: usize,
        reserved: usize,
    },
    StatementFull {
        statement: &'static str,
        sent: usize,
    },
    #[cfg(feature = "alloc")]
    PoolChanged,
    OutboxChanged,
    #[cfg(feature = "alloc")]
    MigrantChanged {
        timers: usize,
        atomics: usize,
    },
    #[cfg(feature = "alloc")]
    MigrantTooEarly {
        last: AnyTime,
    },
    #[cfg(feature = "alloc")]
    MigrantTooLate {
        next: AnyTime,
    },
    #[cfg(feature = "alloc")]
    MigrantDamaged,
    ShapeChanged {
        before: usize,
        after: usize,
    },
    VariantChanged,
    TimersChanged,
    ZeroDelayLoop {
        steps: u64,
        participants: Participants,
        stall: Stall,
    },
    TooDeep {
        limit: usize,
    },
    TooLong {
        len: usize,
        limit: usize,
    },
    Failed {
        #[cfg(feature = "alloc")]
        reason: alloc::string::String,
    },
    Trace(TraceError),
    StoppedByError(ErrorKind),
    StoppedByPanic,
}

impl Cause {
    pub(super) fn kind(&self) -> ErrorKind {
        match self {
            Self::InvalidTimeAdvance { .. } => ErrorKind::InvalidTimeAdvance,
            #[cfg(feature = "blocks")]
            Self::InvalidDraw { .. } | Self::LateReplay { .. } => ErrorKind::InvalidTimeAdvance,
            #[cfg(feature = "blocks")]
            Self::InexactStay { .. } => ErrorKind::InexactTime,
            #[cfg(feature = "cells")]
            Self::InvalidCellDelay { .. } => ErrorKind::InvalidTimeAdvance,
            #[cfg(feature = "alloc")]
            Self::Stated { kind, .. } => *kind,
            Self::InvalidElapsed { .. } => ErrorKind::InvalidElapsed,
            Self::InvalidDeadline { .. } => ErrorKind::InvalidDeadline,
            Self::TimeOverflow { .. } => ErrorKind::TimeOverflow,
            Self::InvalidLimit => ErrorKind::InvalidLimit,
            Self::IndexOutOfRange { .. } => ErrorKind::IndexOutOfRange,
            Self::SelfLoop { .. } => ErrorKind::SelfLoop,
            Self::InvalidSelect { .. } => ErrorKind::InvalidSelect,
            Self::PortFull { .. } | Self::StatementFull { .. } => ErrorKind::PortFull,
            #[cfg(feature = "alloc")]
            Self::StaleKey { .. } | Self::ForeignKey { .. } => ErrorKind::StaleKey,
            #[cfg(feature = "alloc")]
            Self::PoolChanged | Self::MigrantChanged { .. } => ErrorKind::ShapeChanged,
            #[cfg(feature = "alloc")]
            Self::MigrantTooEarly { .. } => ErrorKind::InvalidElapsed,
            #[cfg(feature = "alloc")]
            Self::MigrantTooLate { .. } | Self::MigrantDamaged => ErrorKind::InvalidDeadline,
            Self::OutboxChanged => ErrorKind::ShapeChanged,
            Self::ShapeChanged { .. } | Self::VariantChanged | Self::TimersChanged => {
                ErrorKind::ShapeChanged
            }
            Self::ZeroDelayLoop { .. } => ErrorKind::ZeroDelayLoop,
            Self::TooDeep { .. } | Self::TooLong { .. } => ErrorKind::TooLarge,
            Self::Failed { .. } => ErrorKind::Failed,
            Self::Trace(_) => ErrorKind::Trace,
            Self::StoppedByError(_) | Self::StoppedByPanic => ErrorKind::Stopped,
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InvalidTimeAdvance { ta } => {
                write!(f, "ta is {ta}, but a time advance is zero, positive or infinite")
            }
            #[cfg(feature = "blocks")]
            Self::InvalidDraw { what, drawn } => write!(
                f,
                "the {what} that was drawn is {}, but a duration is zero or positive; use a \
                 distribution that is never negative, such as `LogNormal` or `Gamma`, or cut \
                 yours off with `.map(|time: f64| time.max(0.0))`",
                AnyTime::from(*drawn)
            ),
            #[cfg(feature = "blocks")]
            Self::LateReplay { due } => write!(
                f,
                "the replay joins the run after its job of time {due}; recorded times are those \
                 of the run's clock, so add the time of joining to them"
            ),
            #[cfg(feature = "blocks")]
            Self::InexactStay { stay, rounding } => write!(
                f,
                "a job's time in the system is {stay} ± {rounding} ticks, since its time of \
                 creation is an `f64`, which rounds from 2⁵³ on; use a longer tick, or start the \
                 clock nearer to 0"
            ),
            #[cfg(feature = "cells")]
            Self::InvalidCellDelay { delay } => write!(
                f,
                "the cell's rule gave a delay of {delay}, but a delay is zero, positive or \
                 infinite; if it is drawn, use a distribution that is never negative"
            ),
            #[cfg(feature = "alloc")]
            Self::Stated { message, .. } => f.write_str(message),
            Self::InvalidElapsed { elapsed, ta } => write!(
                f,
                "the initial elapsed time is {elapsed}, but it must be finite and lie between 0 \
                 and ta, which is {ta}"
            ),
            Self::InvalidDeadline { deadline } => {
                write!(f, "`Deadline::At({deadline})` is not now or in the future")
            }
            Self::TimeOverflow { ta } => {
                write!(f, "ta is {ta}, which puts the next event past the largest finite time")
            }
            Self::InvalidLimit => f.write_str("the limit of the run is NaN"),
            Self::IndexOutOfRange { arrow, receiver, len } => write!(
                f,
                "the arrow `{arrow}` leads to `{receiver}`, but the length of `{}` is {len}",
                receiver.name()
            ),
            Self::SelfLoop { arrow } => write!(
                f,
                "the arrow `{arrow}` leads from this member to itself, and a component may not \
                 influence itself; leave it out with an `if`"
            ),
            Self::InvalidSelect { picked } => {
                write!(f, "`select` picked `{picked}`, which is not imminent")
            }
            Self::PortFull { port, sent, reserved } => write!(
                f,
                "port `{port}` got {sent} messages but has room for {reserved}; declare it with \
                 `#[reserve({sent})]` or more, or turn on the feature `alloc`"
            ),
            Self::ShapeChanged { before, after } => write!(
                f,
                "the edit changed the number of models here from {before} to {after}; an edit may \
                 change states and parameters, but not the shape"
            ),
            Self::StatementFull { statement, sent } => write!(
                f,
                "`{statement}` in `structure` got {sent} messages in one step, and more than one \
                 needs the feature `alloc`"
            ),
            #[cfg(feature = "alloc")]
            Self::StaleKey { arrow, receiver } => write!(
                f,
                "the arrow `{arrow}` leads to `{receiver}`, which has been removed; to drop such \
                 a message, add `if self.{}.contains(key)`",
                receiver.name()
            ),
            #[cfg(feature = "alloc")]
            Self::PoolChanged => f.write_str(
                "the edit changed the members of a pool; only a `structure` block may, so inject \
                 a message that it reacts to",
            ),
            #[cfg(feature = "alloc")]
            Self::ForeignKey { arrow, pool } => write!(
                f,
                "the arrow `{arrow}` leads to `{pool}` with a key of another pool; a key is good \
                 only in the pool that gave it, and a member that moves gets a new one"
            ),
            Self::OutboxChanged => f.write_str(
                "the edit put a message in an outbox; only a `structure` block may, so inject a \
                 message that it reacts to",
            ),
            #[cfg(feature = "alloc")]
            Self::MigrantChanged { timers, atomics } => write!(
                f,
                "this migrant left with {timers} atomic models and arrives with {atomics}; its \
                 `Clone` and its stored form must keep every component"
            ),
            #[cfg(feature = "alloc")]
            Self::MigrantTooEarly { last } => write!(
                f,
                "this migrant took a transition at time {last}, which this run has not reached"
            ),
            #[cfg(feature = "alloc")]
            Self::MigrantTooLate { next } => write!(
                f,
                "this migrant had an event due at time {next}, while it was on its way; let it \
                 arrive by then, or start it anew with `insert(migrant.into_model())`"
            ),
            #[cfg(feature = "alloc")]
            Self::MigrantDamaged => f.write_str("this migrant's timers are not those of any run"),
            Self::VariantChanged => f.write_str(
                "the edit put another kind of model here; an edit may change states and \
                 parameters, but not the shape",
            ),
            Self::TimersChanged => f.write_str(
                "the edit replaced or stepped a flattened model, whose deadlines lie inside it; \
                 change its states and parameters with `Flat::edit`",
            ),
            Self::ZeroDelayLoop { steps, participants, stall } => {
                write!(f, "the clock has not moved for {steps} steps{participants}; ")?;
                match stall {
                    Stall::AbsorbedTa(ta) => write!(
                        f,
                        "a ta of {ta} is too small to move an `f64` clock this far from 0, so \
                         count time in `Ticks`, which are exact"
                    ),
                    Stall::Zeno => f.write_str(
                        "events pile up at this time, since a ta keeps shrinking towards 0; give \
                         it a lower bound, or end the series once it is small enough",
                    ),
                    Stall::ZeroTa => f.write_str(
                        "give a state in the loop a positive ta or, if the cascade does end, \
                         raise `Simulator::zero_delay_limit`, or `--zero-delay-limit` in a `Cli`",
                    ),
                }
            }
            Self::TooDeep { limit } => {
                write!(f, "the hierarchy is deeper than the limit of {limit} levels")
            }
            Self::TooLong { len, limit } => {
                write!(f, "the collection has {len} members, and the limit is {limit}")
            }
            #[cfg(feature = "alloc")]
            Self::Failed { reason } => f.write_str(reason),
            #[cfg(not(feature = "alloc"))]
            Self::Failed {} => f.write_str("the model has failed, and its state shows why"),
            Self::Trace(failure) => write!(f, "the tracer failed: {failure}"),
            Self::StoppedByError(kind) => {
                write!(f, "the run stopped here on an error ({kind:?}) and cannot go on")
            }
            Self::StoppedByPanic => f.write_str("the run stopped on a panic and cannot go on"),
        }
    }
}

/// Why the clock stands still in a zero-delay loop.
#[derive(Clone, Copy)]
pub(crate) enum Stall {
    ZeroTa,
    /// A positive ta is lost in the rounding of `now + ta`.
    AbsorbedTa(AnyTime),
    /// Infinitely many events fall before one time, which is Zeno behaviour.
    Zeno,
}

/// Some of the models in a zero-delay loop. Without `alloc` it keeps none, and the error's own
/// path names one.
#[derive(Clone, Default)]
pub(crate) struct Participants {
    #[cfg(feature = "alloc")]
    paths: alloc::vec::Vec<Path>,
}

#[cfg(feature = "alloc")]
impl Participants {
    const MOST_NAMED: usize = 8;

    pub(crate) fn add(&mut self, path: &Path) {
        if self.paths.len() < Self::MOST_NAMED && !self.paths.contains(path) {
            self.paths.push(path.clone());
        }
    }

    fn paths(&self) -> &[Path] {
        &self.paths
    }
}

#[cfg(not(feature = "alloc"))]
impl Participants {
    pub(crate) fn add(&mut self, _: &Path) {}

    fn paths(&self) -> &[Path] {
        &[]
    }
}

impl fmt::Display for Participants {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, path) in self.paths().iter().enumerate() {
            let lead = if position == 0 { ", in a loop through " } else { ", " };
            write!(f, "{lead}<{path}>")?;
        }
        Ok(())
    }
}
