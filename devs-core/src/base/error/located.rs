//! A fault, with the model and the time at which it happened.

use core::fmt;

use super::cause::Cause;
use super::kind::ErrorKind;
use crate::base::path::{Path, Segment};
use crate::base::time::AnyTime;

pub(crate) type Result<T> = core::result::Result<T, Error>;

/// A fault in a run: what happened, in which model and when.
///
/// After an error the model can still be read, but the simulator refuses every further step.
#[derive(Clone)]
pub struct Error {
    // Boxed where possible, so that a `Result` in the kernel's loops stays small.
    #[cfg(feature = "alloc")]
    report: alloc::boxed::Box<Report>,
    #[cfg(not(feature = "alloc"))]
    report: Report,
}

#[derive(Clone)]
struct Report {
    cause: Cause,
    path: Path,
    time: AnyTime,
}

impl Error {
    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.report.cause.kind()
    }

    /// The model at fault.
    pub fn path(&self) -> &Path {
        &self.report.path
    }

    /// The simulated time of the fault.
    pub fn time(&self) -> AnyTime {
        self.report.time
    }

    /// An error without a place or a time. It gains both on its way up to the root, so that a run
    /// without faults keeps track of neither.
    #[cold]
    #[inline(never)]
    pub(crate) fn new(cause: Cause) -> Self {
        let report = Report { cause, path: Path::default(), time: AnyTime::Real(0.0) };
        #[cfg(feature = "alloc")]
        let report = alloc::boxed::Box::new(report);
        Self { report }
    }

    #[cfg(feature = "alloc")]
    #[cold]
    pub(crate) fn stated(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self::new(Cause::Stated { kind, message: alloc::format!("{message}") })
    }

    /// Without an allocator there is no room for the reason.
    #[cold]
    pub(crate) fn failed(reason: impl fmt::Display) -> Self {
        let _ = &reason;
        Self::new(Cause::Failed {
            #[cfg(feature = "alloc")]
            reason: alloc::format!("{reason}"),
        })
    }

    /// The text without the place and the time.
    #[cfg(feature = "partition")]
    pub(crate) fn cause(&self) -> &impl fmt::Display {
        &self.report.cause
    }

    /// Takes the segment apart, or the caller would build it in memory on the path without faults.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn within(self, segment: Segment) -> Self {
        self.prefixed(segment.static_name(), segment.index())
    }

    #[cold]
    #[inline(never)]
    fn prefixed(mut self, name: &'static str, index: Option<usize>) -> Self {
        self.report
            .path
            .prepend(index.map_or(Segment::named(name), |index| Segment::member(name, index)));
        self
    }

    pub(crate) fn located(mut self, path: Path) -> Self {
        self.report.path = path;
        self
    }

    /// Blames the root for an error that has no place.
    #[cfg(feature = "partition")]
    pub(crate) fn or_at_root(self, root: &'static str) -> Self {
        if self.path().segments().is_empty() { self.within(Segment::named(root)) } else { self }
    }

    pub(crate) fn under(mut self, root: &'static str) -> Self {
        self.report.path.rename_root(root);
        self
    }

    pub(crate) fn at(mut self, time: impl Into<AnyTime>) -> Self {
        self.report.time = time.into();
        self
    }

    /// The answer to a step that is asked for after `self`.
    pub(crate) fn refusal(&self) -> Self {
        let mut refusal = self.clone();
        refusal.report.cause = Cause::StoppedByError(self.kind());
        refusal
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}> at time {}: {}", self.path(), self.time(), self.report.cause)
    }
}

/// The kind and the message, since this is what `main` and `unwrap` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind())
    }
}

impl core::error::Error for Error {
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        match &self.report.cause {
            Cause::Trace(failure) => failure.source(),
            _ => None,
        }
    }
}
