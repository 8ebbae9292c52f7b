//! Messages that are given as text.

use std::any::type_name;
use std::boxed::Box;
use std::format;
use std::path::Path;
use std::string::{String, ToString};
use std::vec::Vec;

use serde::de::DeserializeOwned;

use crate::kernel::traits::Model;
use crate::modelling::columns::{Cell, Log, ReadError, Refusal};
use crate::run::inputs::TimedInputs;

/// Sends the value that a text stands for, or says why it stands for none.
type Sender<X> = Box<dyn Fn(&mut X, &str) -> Result<(), String>>;

/// The ports that a program has opened to text, for a model with the inputs `X`.
pub(super) struct InputPorts<X>(Vec<(&'static str, Sender<X>)>);

impl<X> InputPorts<X> {
    pub(super) fn new() -> Self {
        Self(Vec::new())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[track_caller]
    pub(super) fn add<V: DeserializeOwned>(
        &mut self,
        name: &'static str,
        send: impl Fn(&mut X, V) + 'static,
    ) {
        assert!(
            name.split_whitespace().eq([name]),
            "the name of an input is one word, and `{name}` is not"
        );
        assert!(self.find(name).is_err(), "two inputs are named `{name}`");
        let sender = move |x: &mut X, text: &str| {
            let value = match text {
                "" => ron::from_str("()").map_err(|_| format!("`{name}` needs a value")),
                // A table has taken the quotation marks off a text.
                _ => ron::from_str(text)
                    .or_else(|error| ron::from_str(&format!("{text:?}")).map_err(|_| error))
                    .map_err(|error| {
                        format!(
                            "`{text}` is no value for `{name}`, which takes `{}`: {}",
                            type_name::<V>(),
                            error.code
                        )
                    }),
            };
            value.map(|value| send(x, value))
        };
        self.0.push((name, Box::new(sender)));
    }

    pub(super) fn names(&self) -> String {
        Vec::from_iter(self.0.iter().map(|(name, _)| format!("`{name}`"))).join(", ")
    }

    fn find(&self, name: &str) -> Result<&Sender<X>, String> {
        let found = self.0.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found
            .map(|(_, send)| send)
            .ok_or_else(|| format!("no input is named `{name}`; there are {}", self.names()))
    }

    /// Sends what a line such as `coin 5` says.
    pub(super) fn send_line(&self, x: &mut X, line: &str) -> Result<(), String> {
        let (name, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        self.find(name)?(x, value.trim())
    }

    /// Adds each row of a table to `inputs`.
    pub(super) fn read<M: Model<Inputs = X>>(
        &self,
        path: &Path,
        inputs: &mut TimedInputs<M>,
    ) -> Result<(), ReadError> {
        let rows = Log::new(path).read(["time", "port", "value"], |[time, port, value]| {
            let x = inputs.at(time.time()?);
            let send = self.find(port.text()?).map_err(|reason| port.refuse(reason))?;
            let rewritten = as_in_rust(value)?;
            send(x, value.text()?)
                .or_else(|_| send(x, &rewritten))
                .map_err(|reason| value.refuse(reason))
        });
        rows.map(drop)
    }
}

/// A spreadsheet writes `2,5` and `TRUE`.
fn as_in_rust(cell: Cell<'_>) -> Result<String, Refusal> {
    let text = cell.text()?;
    Ok(match text {
        "TRUE" | "True" | "FALSE" | "False" => text.to_lowercase(),
        _ if cell.number().is_ok() => text.replace(',', "."),
        _ => text.to_string(),
    })
}
