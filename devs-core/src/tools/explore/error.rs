//! Why a search, or a replay, could not be made.

use std::fmt::{self, Display};
use std::string::{String, ToString};

use crate::base::Error;

/// Why a search or a replay could not be made, or a run not be read. What a search finds is not among these.
#[derive(Clone)]
pub struct ExploreError {
    message: String,
    of_model: Option<Error>,
}

impl ExploreError {
    /// The model's own error, if it could not start, or has failed in a replay.
    pub fn model_error(&self) -> Option<&Error> {
        self.of_model.as_ref()
    }

    pub(super) fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), of_model: None }
    }

    pub(super) fn under(self, circumstances: impl Display) -> Self {
        Self { message: std::format!("with {circumstances}: {}", self.message), ..self }
    }

    /// One step from one state has had two results.
    pub(super) fn unrepeatable() -> Self {
        Self::new(
            "the model does not repeat itself: one state has gone on in two ways under the same decisions. It \
             reads something outside itself, such as a global or what its clones share, or a field that \
             matters is marked `#[explore(skip)]`",
        )
    }
}

impl From<Error> for ExploreError {
    fn from(error: Error) -> Self {
        Self { message: error.to_string(), of_model: Some(error) }
    }
}

impl Display for ExploreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// The message, since this is what `main` and `unwrap` print.
impl fmt::Debug for ExploreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for ExploreError {}
