//! One run that a search has found, and its file.

use std::io::Write;
use std::path::Path;
use std::string::String;
use std::vec::Vec;
use std::{fmt, fs};

use serde::{Deserialize, Serialize};

use super::error::ExploreError;
use crate::base::Time;
use crate::run::files::OutputFile;
use crate::run::script::{Decision, Scripted};

/// The version of the file that is written. The names of the fields below are part of it.
pub(super) const VERSION: u32 = 1;

/// A run that refutes a property, or reaches what one asks for. It prints as a story.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "T: Time")]
pub struct Run<T> {
    pub(super) version: u32,
    pub(super) property: String,
    pub(super) orders: Scripted,
    pub(super) steps: Vec<Step<T>>,
    pub(super) loop_start: Option<usize>,
    pub(super) story: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "T: Time")]
pub(super) struct Step<T> {
    #[serde(with = "as_text")]
    pub time: T,
    pub cause: Cause,
    pub decisions: Vec<Decision>,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Cause {
    Event,
    /// The input of this name.
    Input(String),
    Wait,
}

impl<T: Time> Run<T> {
    /// The name of the property.
    pub fn property(&self) -> &str {
        &self.property
    }

    /// How many steps it has.
    pub fn steps(&self) -> usize {
        self.steps.len()
    }

    /// The time of its last step.
    pub fn end(&self) -> T {
        self.steps.last().map_or(T::ZERO, |step| step.time)
    }

    /// If it is a lasso, how many steps lead to the loop. The others can be repeated for ever.
    pub fn loop_start(&self) -> Option<usize> {
        self.loop_start
    }

    /// Writes it as JSON, with its story. An older file is replaced only by a whole one.
    ///
    /// # Errors
    ///
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), ExploreError> {
        let text = serde_json::to_string_pretty(self).map_err(ExploreError::new)? + "\n";
        OutputFile::write_whole(path.as_ref(), |file| file.write_all(text.as_bytes()))
            .map_err(ExploreError::new)
    }

    /// Reads what [`save`](Self::save) has written.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is no run in this time base, or is from a later release.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ExploreError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }

        let path = path.as_ref();
        let refusal = |reason: fmt::Arguments<'_>| {
            ExploreError::new(format_args!("{}: {reason}", path.display()))
        };
        let no_run =
            |error| refusal(format_args!("this is not a saved run of such a model: {error}"));
        let text = fs::read_to_string(path).map_err(|error| refusal(format_args!("{error}")))?;
        // An editor on Windows may have put this in front.
        let text = text.trim_start_matches('\u{feff}');
        match serde_json::from_str(text).map_err(no_run)? {
            Versioned { version: VERSION } => serde_json::from_str(text).map_err(no_run),
            Versioned { version } => Err(refusal(format_args!(
                "this run has the format {version}, and this release reads {VERSION}"
            ))),
        }
    }
}

impl<T> fmt::Display for Run<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.story.join("\n"))
    }
}

/// The story, since this is what a failed assertion prints.
impl<T> fmt::Debug for Run<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A time is stored as text, since many readers of JSON round a number.
mod as_text {
    use std::string::String;

    use serde::{Deserialize, Deserializer, Serializer, de};

    use super::Time;

    pub(super) fn serialize<S: Serializer>(time: &impl Time, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(time)
    }

    pub(super) fn deserialize<'de, T: Time, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
        String::deserialize(from)?.parse().map_err(de::Error::custom)
    }
}
