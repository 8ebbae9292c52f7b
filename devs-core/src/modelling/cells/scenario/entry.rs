//! One entry of `cells`, laid over the default one.

use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::error::ScenarioError;
use super::json::{self, Mistake, Step};
use crate::modelling::cells::change::OutputDelay;

pub(super) const DEFAULT: &str = "default";

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub name: String,
    /// As the file has it, to tell whose key a mistake is.
    own: Value,
    merged: Value,
    pub model: String,
    pub delay: OutputDelay,
}

/// The keys that an entry may have. The values of most are read when they are wanted.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
struct Keys {
    model: Option<String>,
    /// The examples of Cadmium have it, though Cadmium does not read it.
    cell_type: Option<String>,
    delay: OutputDelay,
    state: Value,
    config: Value,
    neighborhood: Value,
    cell_map: Value,
    eic: Vec<Value>,
    eoc: Vec<Value>,
}

impl Entry {
    /// `own` is a merge patch of `default`, as RFC 7386 defines it.
    pub(super) fn new(name: String, own: Value, default: &Value) -> Result<Self, ScenarioError> {
        let mut merged = default.clone();
        if name != DEFAULT {
            json_patch::merge(&mut merged, &own);
        }
        merged.get_mut("delay").into_iter().for_each(tidy_keyword);
        let shapes =
            merged.get_mut("neighborhood").and_then(Value::as_array_mut).into_iter().flatten();
        shapes.filter_map(|shape| shape.get_mut("type")).for_each(tidy_keyword);
        let mut entry =
            Self { name, own, merged, model: DEFAULT.to_string(), delay: OutputDelay::default() };
        if !entry.own.is_object() {
            return Err(
                entry.refuse(Mistake::new([], "an entry is an object, between `{` and `}`"))
            );
        }
        if entry.get(&["delay".into()]).is_some_and(Value::is_number) {
            let reason = "this is `inertial`, `transport` or `hybrid`; the length of a delay is the rule's, and can go in `config`";
            return Err(entry.refuse(Mistake::new(["delay".into()], reason)));
        }
        let keys: Keys = entry.read(&[])?;
        for (key, couplings) in [("eic", &keys.eic), ("eoc", &keys.eoc)] {
            if !couplings.is_empty() {
                let reason =
                    "a scenario cannot add ports; couple the space's `set` and `changed` instead";
                return Err(entry.refuse(Mistake::new([key.into()], reason)));
            }
        }
        if let (Some(model), Some(cell_type)) = (&keys.model, &keys.cell_type)
            && entry.own.get("model").is_none()
            && entry.own.get("cell_type").is_some()
            && model != cell_type
        {
            let reason = format_args!(
                "the default `model`, `{model}`, would count in its place; write `model` here too"
            );
            return Err(entry.refuse(Mistake::new(["cell_type".into()], reason)));
        }
        entry.model = keys.model.or(keys.cell_type).unwrap_or(entry.model);
        entry.delay = keys.delay;
        Ok(entry)
    }

    pub(super) fn get(&self, steps: &[Step]) -> Option<&Value> {
        json::part(&self.merged, steps)
    }

    /// Reads the part that `steps` lead to. One that is missing is read as `null`, which an `Option` or `()` can be.
    pub(super) fn read<T: DeserializeOwned>(&self, steps: &[Step]) -> Result<T, ScenarioError> {
        let result = match self.get(steps) {
            Some(value) => json::read(value),
            None => json::read(&Value::Null).map_err(|_| Mistake::new([], "it is missing")),
        };
        result.map_err(|mistake| self.refuse(mistake.within(steps)))
    }

    /// Reads the part that `steps` lead to, if there is one.
    pub(super) fn read_or_default<T: DeserializeOwned + Default>(
        &self,
        steps: &[Step],
    ) -> Result<T, ScenarioError> {
        self.get(steps).map_or_else(|| Ok(T::default()), |_| self.read(steps))
    }

    /// The error names the entry in which the key is written.
    pub(super) fn refuse(&self, mistake: Mistake) -> ScenarioError {
        let is_inherited =
            json::part(&self.own, &mistake.steps).is_none() && self.get(&mistake.steps).is_some();
        mistake.under(&format!("cells.{}", if is_inherited { DEFAULT } else { &self.name }))
    }
}

fn tidy_keyword(value: &mut Value) {
    if let Value::String(word) = value {
        *word = word.trim().to_lowercase();
    }
}
