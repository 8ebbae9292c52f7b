//! Values of a JSON file that know their keys.

use std::string::{String, ToString};
use std::vec::Vec;
use std::{fmt, format};

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::Segment;

use super::error::ScenarioError;

/// One step from a value to a part of it.
#[derive(Clone, Debug)]
pub(super) enum Step {
    Key(String),
    Index(usize),
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.to_string())
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// The part of `value` that `steps` lead to.
pub(super) fn part<'a>(value: &'a Value, steps: &[Step]) -> Option<&'a Value> {
    steps.iter().try_fold(value, |value, step| match step {
        Step::Key(key) => value.get(key),
        Step::Index(index) => value.get(index),
    })
}

/// What is wrong with the part of a value that `steps` lead to.
pub(super) struct Mistake {
    pub steps: Vec<Step>,
    pub reason: String,
}

impl Mistake {
    pub(super) fn new(steps: impl Into<Vec<Step>>, reason: impl fmt::Display) -> Self {
        Self { steps: steps.into(), reason: reason.to_string() }
    }

    /// The same, as seen from a value in which `outer` leads to the first one.
    pub(super) fn within(mut self, outer: &[Step]) -> Self {
        self.steps.splice(..0, outer.iter().cloned());
        self
    }

    /// The error, given the key of the value.
    pub(super) fn under(self, key: &str) -> ScenarioError {
        let steps = self.steps.iter().map(|step| match step {
            Step::Key(key) => format!(".{key}"),
            Step::Index(index) => format!("[{index}]"),
        });
        ScenarioError::new(format_args!("{key}{}", String::from_iter(steps)), self.reason)
    }
}

/// Reads `value` as a `T`. A key that `T` does not read is a mistake, since its value would be lost in silence.
pub(super) fn read<T: DeserializeOwned>(value: &Value) -> Result<T, Mistake> {
    let mut unread = None;
    let mut note =
        |path: serde_ignored::Path<'_>| _ = unread.get_or_insert_with(|| steps_to(&path));
    let result =
        serde_path_to_error::deserialize(serde_ignored::Deserializer::new(value, &mut note));
    // A mistyped key also makes a field go missing, and is the better thing to name.
    if let Some(steps) = unread {
        return Err(Mistake::new(steps, "nothing reads this key; is it mistyped?"));
    }
    result.map_err(|error| {
        let steps = error.path().iter().filter_map(|segment| match segment {
            Segment::Seq { index } => Some(Step::Index(*index)),
            Segment::Map { key } | Segment::Enum { variant: key } => Some(Step::Key(key.clone())),
            Segment::Unknown => None,
        });
        Mistake::new(Vec::from_iter(steps), error.inner())
    })
}

fn steps_to(path: &serde_ignored::Path<'_>) -> Vec<Step> {
    use serde_ignored::Path;
    let (parent, step) = match path {
        Path::Root => return Vec::new(),
        Path::Seq { parent, index } => (parent, Some(Step::Index(*index))),
        Path::Map { parent, key } => (parent, Some(Step::Key(key.clone()))),
        Path::Some { parent }
        | Path::NewtypeStruct { parent }
        | Path::NewtypeVariant { parent } => (parent, None),
    };
    steps_to(parent).into_iter().chain(step).collect()
}
