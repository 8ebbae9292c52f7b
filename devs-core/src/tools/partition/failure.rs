//! An error or a panic of one worker, and which of several one thread would have met first.

use std::format;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::string::{String, ToString};

use serde::{Deserialize, Serialize};

use super::layout::{Names, NumberedPath};
use crate::base::{Error, ErrorKind, Result, Time};
use crate::tools::panic_message::panic_message;

/// The parts of a step, in their order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Phase {
    #[default]
    Before,
    Collect,
    Distribute,
    Advance,
    After,
}

/// Sorts as one thread goes through a step.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Turn {
    pub phase: Phase,
    /// The position of a component, and the index of a member.
    pub member: (usize, usize),
}

impl Turn {
    pub(super) const LAST: Self = Self { phase: Phase::After, member: (0, 0) };
}

/// The key of a time, and how many steps this call has taken at that time.
pub(super) type StepId = (i64, u64);

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Failure {
    pub step: StepId,
    pub turn: Turn,
    kind: ErrorKind,
    path: NumberedPath,
    cause: String,
    /// Where it happened, the error still has its source.
    #[serde(skip)]
    original: Option<Error>,
}

impl Failure {
    pub(super) fn new(error: Error, step: StepId, turn: Turn, names: &Names) -> Self {
        let error = error.or_at_root(names.root).under(names.root);
        let path = names.number_path(error.path());
        Self {
            step,
            turn,
            kind: error.kind(),
            path,
            cause: error.cause().to_string(),
            original: Some(error),
        }
    }

    /// One that comes about between steps.
    pub(super) fn at(now: impl Time, error: Error, names: &Names) -> Self {
        let turn =
            Turn { phase: Phase::After, member: names.member_in(error.path()).unwrap_or_default() };
        Self::new(error, (now.key(), u64::MAX), turn, names)
    }

    pub(super) fn first_of(failures: impl IntoIterator<Item = Self>) -> Option<Self> {
        failures.into_iter().min_by_key(|failure| (failure.step, failure.turn))
    }

    pub(super) fn into_error<T: Time>(self, names: &Names) -> Error {
        let error = self.original.unwrap_or_else(|| {
            Error::stated(self.kind, self.cause).located(names.path(&self.path))
        });
        error.at(T::from_key(self.step.0))
    }
}

/// Makes an error of a panic, since the other workers would wait for ever for one that had unwound.
pub(super) fn attempt<R>(call: impl FnOnce() -> Result<R>) -> Result<R> {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|payload| {
        Err(Error::stated(
            ErrorKind::Panic,
            format!("a worker panicked: {}", panic_message(&*payload)),
        ))
    })
}
