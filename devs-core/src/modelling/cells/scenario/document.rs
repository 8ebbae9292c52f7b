//! The top of a scenario file, and what a JSON parser would pass over in silence.

use std::collections::{BTreeMap, BTreeSet};
use std::string::String;
use std::vec::Vec;
use std::{fmt, format};

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::error::ScenarioError;

/// Keys that belong in `scenario` or in `cells`.
const OF_A_GRID: [&str; 3] = ["shape", "origin", "wrapped"];
const OF_AN_ENTRY: [&str; 6] = ["cell_map", "config", "delay", "model", "neighborhood", "state"];

pub(super) struct Document {
    pub scenario: Option<Value>,
    /// In the order of the file.
    pub cells: Vec<(String, Value)>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with the key `cells`")]
struct Keys {
    scenario: Option<Value>,
    cells: Option<InOrder>,
    /// Viewers keep their settings here.
    #[serde(flatten)]
    others: BTreeMap<String, Value>,
}

impl Document {
    pub(super) fn parse(text: &str) -> Result<Self, ScenarioError> {
        let parsed = serde_json::from_str(text).and_then(|UniqueKeys| serde_json::from_str(text));
        let Keys { mut scenario, cells, others } =
            parsed.map_err(|error| explained(&error, text))?;
        for (key, value) in &others {
            let lower = key.to_lowercase();
            let reason = if ["scenario", "cells"].contains(&lower.as_str()) {
                format!("write `{lower}`, in lower case")
            } else if OF_A_GRID.contains(&lower.as_str()) {
                "it belongs inside `scenario`".into()
            } else if OF_AN_ENTRY.iter().any(|inner| value.get(inner).is_some()) {
                "it looks like an entry, which belongs inside `cells`".into()
            } else {
                continue;
            };
            return Err(ScenarioError::new(key, reason));
        }
        let InOrder(mut cells) =
            cells.ok_or_else(|| ScenarioError::new("cells", "it is missing"))?;
        scenario.iter_mut().chain(cells.iter_mut().map(|(_, entry)| entry)).for_each(make_whole);
        Ok(Self { scenario, cells })
    }
}

/// JSON has one kind of number, so `100.0` is a count too. A float still reads it.
fn make_whole(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Object(entries) => entries.values_mut().for_each(make_whole),
        Value::Number(number) if number.is_f64() => {
            let float = number.as_f64().unwrap_or(f64::NAN);
            if (float as i64 as f64).to_bits() == float.to_bits() && float < i64::MAX as f64 {
                *number = (float as i64).into();
            }
        }
        _ => {}
    }
}

fn explained(error: &serde_json::Error, text: &str) -> ScenarioError {
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let is_comment = error.is_syntax()
        && matches!(line.as_bytes().get(error.column().saturating_sub(1)), Some(b'/' | b'#'));
    ScenarioError::new(
        "",
        format_args!("{error}{}", if is_comment { "; JSON has no comments" } else { "" }),
    )
}

/// The entries of an object, in the order of the file.
struct InOrder(Vec<(String, Value)>);

impl<'de> Deserialize<'de> for InOrder {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for InOrder {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object of entries")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(entry) = entries.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

/// Any value in which no object has a key twice. A `Value` would keep only the last.
struct UniqueKeys;

impl<'de> Deserialize<'de> for UniqueKeys {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($visit:ident($($value:ty)?)),*) => {
        $(fn $visit<E>(self $(, _: $value)?) -> Result<Self, E> {
            Ok(self)
        })*
    };
}

impl<'de> Visitor<'de> for UniqueKeys {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    accept!(
        visit_unit(),
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64),
        visit_str(&str)
    );

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        while let Some(Self) = items.next_element()? {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self, A::Error> {
        let mut keys = BTreeSet::new();
        while let Some(key) = entries.next_key::<String>()? {
            if let Some(key) = keys.replace(key) {
                return Err(Error::custom(format_args!("the key `{key}` is given twice")));
            }
            entries.next_value::<Self>()?;
        }
        Ok(self)
    }
}
