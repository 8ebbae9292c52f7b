//! The names in a model, by which a checkpoint knows it again.
//!
//! Expressions are left out, so that a run can go on with a corrected rule. So are the paths of types,
//! which change with the compiler.

use std::collections::BTreeSet;
use std::string::String;
use std::{fmt, format};

use serde::{Deserialize, Serialize};

use crate::base::info::{EndInfo, ModelInfo, ModelKind, PortInfo};

#[derive(Serialize, Deserialize)]
pub(super) struct Outline {
    root: String,
    /// Each with the name of its model's type.
    features: BTreeSet<(String, Feature)>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Feature {
    Input(String),
    Output(String),
    State(String),
    /// Timestamps go by the order of the parts.
    Part {
        position: usize,
        name: String,
        model: String,
    },
    Flattened(String),
    Arrow {
        from: End,
        to: End,
    },
}

/// A component, or `None` for `self`, and a port.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct End(Option<String>, String);

impl Outline {
    pub(super) fn of(root: &'static ModelInfo) -> Self {
        let mut features = BTreeSet::new();
        for model in root.types(|_| true) {
            let mut add = |feature| _ = features.insert((model.name.into(), feature));
            let name = |port: &PortInfo| port.name.into();
            model.inputs.iter().map(name).map(Feature::Input).for_each(&mut add);
            model.outputs.iter().map(name).map(Feature::Output).for_each(&mut add);
            for (position, part) in model.parts().iter().enumerate() {
                add(Feature::Part {
                    position,
                    name: part.name.into(),
                    model: part.model().name.into(),
                });
            }
            if let Some(inside) = model.flattened() {
                add(Feature::Flattened(inside.name.into()));
            }
            let end = |end: &EndInfo| {
                End(end.component.map(|index| model.parts()[index].name.into()), end.port.into())
            };
            match &model.kind {
                ModelKind::Rules(rules) => {
                    rules.states.iter().for_each(|state| add(Feature::State(state.name.into())))
                }
                ModelKind::Coupled(coupled) => {
                    for arrow in coupled.couplings {
                        arrow.to.iter().for_each(|to| {
                            add(Feature::Arrow { from: end(&arrow.from), to: end(to) })
                        });
                    }
                }
                // Processes store their own outline, which has their waits.
                ModelKind::Manual | ModelKind::OneOf(_) | ModelKind::Processes(_) => {}
            }
        }
        Self { root: root.name.into(), features }
    }

    /// Names one way in which this saved outline is not the `current` one.
    pub(super) fn compare_with(&self, current: &Self) -> Result<(), String> {
        if self.root != current.root {
            return Err(format!("it holds a `{}`, and not a `{}`", self.root, current.root));
        }
        if let Some((model, feature)) = self.features.difference(&current.features).next() {
            return Err(format!("there `{model}` has {feature}, and here it has not"));
        }
        match current.features.difference(&self.features).next() {
            Some((model, feature)) => {
                Err(format!("here `{model}` has {feature}, and there it has not"))
            }
            None => Ok(()),
        }
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = |End(component, port): &End| {
            format!("{}.{port}", component.as_deref().unwrap_or("self"))
        };
        match self {
            Self::Input(name) => write!(f, "an input `{name}`"),
            Self::Output(name) => write!(f, "an output `{name}`"),
            Self::State(name) => write!(f, "a state `{name}`"),
            Self::Part { position, name, model } => {
                write!(f, "`{name}: {model}` as part {}", position + 1)
            }
            Self::Flattened(model) => write!(f, "a `{model}` inside"),
            Self::Arrow { from, to } => write!(f, "an arrow `{} -> {}`", end(from), end(to)),
        }
    }
}
