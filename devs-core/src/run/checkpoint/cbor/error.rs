//! Why a value could not be written or read.

use std::fmt::{self, Display};
use std::string::{String, ToString};

use serde::{de, ser};

pub(super) type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub(super) struct Error {
    reason: String,
    /// Where the innermost value that failed begins.
    pub(super) offset: Option<usize>,
}

impl Error {
    pub(super) fn new(reason: impl Display) -> Self {
        Self { reason: reason.to_string(), offset: None }
    }

    pub(super) fn malformed() -> Self {
        Self::new("this is not CBOR as a checkpoint has it")
    }

    pub(super) fn too_deep() -> Self {
        Self::new("its values are nested too deeply")
    }

    pub(super) fn within(mut self, offset: usize) -> Self {
        self.offset.get_or_insert(offset);
        self
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

impl std::error::Error for Error {}

impl ser::Error for Error {
    fn custom<T: Display>(reason: T) -> Self {
        Self::new(reason)
    }
}

impl de::Error for Error {
    fn custom<T: Display>(reason: T) -> Self {
        Self::new(reason)
    }
}
