//! What can go wrong with an FMU.

use std::fmt::{self, Display};

pub(crate) type Result<T> = std::result::Result<T, FmiError>;

/// Why an FMU cannot be opened, bound or read. A failure during a run is a [`devs_core::Error`].
#[derive(Clone)]
pub struct FmiError {
    kind: FmiErrorKind,
    message: String,
}

/// The kinds of [`FmiError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FmiErrorKind {
    /// The file cannot be read, is no ZIP archive, or has a broken description.
    Archive,
    /// The FMU lacks the version, interface type or ability that is asked of it.
    Unsupported,
    /// It has no binary for this platform, or that cannot be loaded.
    Binary,
    /// It has no variable of that name, or the variable has another type or causality.
    Variable,
    /// A step or a tolerance is not a positive number.
    Setting,
    /// A call of the FMU has failed.
    Call,
}

impl FmiError {
    pub(crate) fn new(kind: FmiErrorKind, message: impl Display) -> Self {
        Self { kind, message: message.to_string() }
    }

    /// What went wrong.
    pub fn kind(&self) -> FmiErrorKind {
        self.kind
    }
}

impl Display for FmiError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// The kind and the message, since this is what `main` and `unwrap` print.
impl fmt::Debug for FmiError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind)
    }
}

impl std::error::Error for FmiError {}

/// Returns an error of this kind, with a formatted message.
macro_rules! fail {
    ($kind:ident, $($message:tt)*) => {
        return Err($crate::error::FmiError::new($crate::error::FmiErrorKind::$kind, format_args!($($message)*)))
    };
}

pub(crate) use fail;
