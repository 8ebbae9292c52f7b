//! A tracer's failure.

use core::error::Error;
use core::fmt;

/// Why a tracer could not go on. The run ends with an error of the kind
/// [`Trace`](crate::ErrorKind::Trace), whose `source` is the I/O error if there was one.
#[derive(Clone, Debug)]
pub struct TraceError(Reason);

#[derive(Clone, Debug)]
enum Reason {
    Stated(&'static str),
    #[cfg(feature = "std")]
    Io(alloc::sync::Arc<std::io::Error>),
}

impl TraceError {
    /// A failure with this explanation.
    pub const fn new(reason: &'static str) -> Self {
        Self(Reason::Stated(reason))
    }
}

impl From<fmt::Error> for TraceError {
    fn from(_: fmt::Error) -> Self {
        Self::new("a value could not be formatted")
    }
}

#[cfg(feature = "std")]
impl From<std::io::Error> for TraceError {
    fn from(error: std::io::Error) -> Self {
        Self(Reason::Io(error.into()))
    }
}

impl fmt::Display for TraceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Reason::Stated(reason) => f.write_str(reason),
            #[cfg(feature = "std")]
            Reason::Io(error) => error.fmt(f),
        }
    }
}

impl Error for TraceError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        match &self.0 {
            Reason::Stated(_) => None,
            #[cfg(feature = "std")]
            Reason::Io(error) => Some(&**error),
        }
    }
}
