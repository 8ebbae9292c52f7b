//! The names and kinds of value in a checkpoint's body, without the numbers.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use ciborium::Value;

/// The bytes in front of the body.
const PREAMBLE: usize = 24;

/// All that has been seen at one place. The items of a list share a place.
#[derive(Default)]
pub(crate) struct Shape {
    kinds: BTreeSet<String>,
    within: BTreeMap<String, Shape>,
}

impl Shape {
    pub(crate) fn add_file(&mut self, file: &[u8]) {
        let mut body = &file[PREAMBLE..];
        let header: Value = ciborium::from_reader(&mut body).unwrap();
        let model: Value = ciborium::from_reader(&mut body).unwrap();
        self.at("header").add(&header, false);
        self.at("model").add(&model, true);
    }

    fn at(&mut self, name: &str) -> &mut Self {
        self.within.entry(name.into()).or_default()
    }

    /// A text in the model is the name of a variant, while most in the header are the modeller's names.
    fn add(&mut self, value: &Value, shows_text: bool) {
        let kind = match value {
            Value::Array(items) => {
                return items.iter().for_each(|item| self.at("[]").add(item, shows_text));
            }
            Value::Map(entries) => {
                for (key, value) in entries {
                    self.at(key.as_text().unwrap_or("{}")).add(value, shows_text);
                }
                return;
            }
            Value::Text(text) if shows_text => &format!("{text:?}"),
            Value::Text(_) => "text",
            Value::Integer(_) => "integer",
            Value::Float(_) => "float",
            Value::Bool(_) => "bool",
            Value::Null => "null",
            other => &format!("{other:?}"),
        };
        self.kinds.insert(kind.into());
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, indent: usize) -> fmt::Result {
        for (name, shape) in &self.within {
            write!(f, "{:indent$}{name}:", "")?;
            shape.kinds.iter().try_for_each(|kind| write!(f, " {kind}"))?;
            writeln!(f)?;
            shape.write(f, indent + 2)?;
        }
        Ok(())
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 0)
    }
}
