//! A tracer's failure.

use core::error::Error;
use core::fmt;

/// Why a tracer could not go on. The run ends with an error of the kind
/// [`Trace`](crate::ErrorKind::Trace), whose `source` is the error behind it, if there was one.
#[derive(Clone, Debug)]
pub struct TraceError(Reason);

#[derive(Clone, Debug)]
enum Reason {
    Stated(&'static str),
    #[cfg(feature = "std")]
    Caused(alloc::sync::Arc<dyn Error + Send + Sync>),
}

impl TraceError {
    /// A failure with this explanation.
    pub const fn new(reason: &'static str) -> Self {
        Self(Reason::Stated(reason))
    }

    /// A failure that any error or `String` explains, as in `.map_err(TraceError::other)?`.
    #[cfg(feature = "std")]
    pub fn other(error: impl Into<alloc::boxed::Box<dyn Error + Send + Sync>>) -> Self {
        Self(Reason::Caused(error.into().into()))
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
        Self::other(error)
    }
}

impl fmt::Display for TraceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Reason::Stated(reason) => f.write_str(reason),
            #[cfg(feature = "std")]
            Reason::Caused(error) => error.fmt(f),
        }
    }
}

impl Error for TraceError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        match &self.0 {
            Reason::Stated(_) => None,
            #[cfg(feature = "std")]
            Reason::Caused(error) => Some(&**error),
        }
    }
}
