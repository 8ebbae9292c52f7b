//! The stored form of an integrator.

use std::string::{String, ToString};
use std::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::integrator::{Equations, Integrator};
use crate::modelling::continuous::solver::{Layout, Solver, State};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Integrator")]
struct Stored<E, S> {
    parameters: E,
    outline: Outline,
    state: S,
    is_started: bool,
}

/// What the numbers in the state stand for.
#[derive(Serialize, Deserialize)]
struct Outline {
    /// The variables, the inputs and the signals.
    names: [Vec<String>; 3],
    /// Those of the variables and of the conditions.
    lengths: [Vec<Option<usize>>; 2],
}

fn names<E: Equations>() -> [Vec<String>; 3] {
    [E::__NAMES.variables, E::__NAMES.inputs, E::__NAMES.signals]
        .map(|names| names.iter().map(ToString::to_string).collect())
}

impl<E: Equations + Serialize> Serialize for Integrator<E> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let Solver { layout, state, .. } = &self.solver;
        let lengths = [layout.variables.lengths.clone(), layout.conditions.lengths.clone()];
        let outline = Outline { names: names::<E>(), lengths };
        Stored { parameters: &self.equations, outline, state, is_started: self.is_started }
            .serialize(serializer)
    }
}

impl<'de, E: Equations + Deserialize<'de>> Deserialize<'de> for Integrator<E> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored::<E, State> { parameters, outline, state, is_started } =
            Stored::deserialize(deserializer)?;
        let model = E::__info().name;
        let declared = [E::__NAMES.variables.len(), E::__NAMES.conditions.len()];
        if outline.names != names::<E>() || outline.lengths.each_ref().map(Vec::len) != declared {
            return Err(de::Error::custom(format_args!(
                "`{model}` had other variables, signals or events when it was saved, or had them in another order"
            )));
        }
        let layout = Layout::new(E::__NAMES, outline.lengths);
        if !state.fits(&layout) {
            return Err(de::Error::custom(format_args!(
                "the state of `{model}` does not fit its equations"
            )));
        }
        Ok(Self { equations: parameters, solver: Solver::new(layout, state), is_started })
    }
}
