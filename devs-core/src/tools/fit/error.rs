//! Why nothing could be fitted.

use std::error::Error;
use std::fmt::{self, Display};
use std::string::{String, ToString};

/// Why values could not be fitted, by any family or by one.
#[derive(Clone, PartialEq, Eq)]
pub struct FitError(String);

impl FitError {
    pub(super) fn new(reason: impl Display) -> Self {
        Self(reason.to_string())
    }
}

impl Display for FitError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The message, since this is what `main` and `unwrap` print.
impl fmt::Debug for FitError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for FitError {}
