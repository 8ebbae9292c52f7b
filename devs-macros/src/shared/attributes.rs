//! Takes our attributes off the modeller's item, and notices misspelt and misplaced ones.

use syn::Attribute;

use super::errors::{Errors, nearest};
use super::tokens::text;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Key {
    Inputs,
    Outputs,
    Time,
    Implements,
    External,
    Confluent,
    Initial,
    Ta,
    Output,
    Internal,
    Param,
    Threads,
    Reserve,
    Statistics,
    IndependentOf,
    Failure,
    Quantities,
}

impl Key {
    const ALL: [Self; 17] = [
        Self::Inputs,
        Self::Outputs,
        Self::Time,
        Self::Implements,
        Self::External,
        Self::Confluent,
        Self::Initial,
        Self::Ta,
        Self::Output,
        Self::Internal,
        Self::Param,
        Self::Threads,
        Self::Reserve,
        Self::Statistics,
        Self::IndependentOf,
        Self::Failure,
        Self::Quantities,
    ];

    /// The attributes that say what a model looks like from outside.
    pub(crate) const SIGNATURE: [Self; 4] =
        [Self::Inputs, Self::Outputs, Self::Time, Self::Implements];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Inputs => "inputs",
            Self::Outputs => "outputs",
            Self::Time => "time",
            Self::Implements => "implements",
            Self::External => "external",
            Self::Confluent => "confluent",
            Self::Initial => "initial",
            Self::Ta => "ta",
            Self::Output => "output",
            Self::Internal => "internal",
            Self::Param => "param",
            Self::Threads => "threads",
            Self::Reserve => "reserve",
            Self::Statistics => "statistics",
            Self::IndependentOf => "independent_of",
            Self::Failure => "failure",
            Self::Quantities => "quantities",
        }
    }

    fn home(self) -> &'static str {
        match self {
            Self::Inputs | Self::Outputs | Self::Time | Self::Implements => {
                "on the model's enum or struct"
            }
            Self::External | Self::Statistics => {
                "on a variant or the enum of a model in the rule form"
            }
            Self::Confluent => "on the enum of a model in the rule form",
            Self::Initial | Self::Ta | Self::Output | Self::Internal | Self::Failure => {
                "on a variant of a model in the rule form"
            }
            Self::IndependentOf => "on the enum or struct of an atomic model",
            Self::Quantities => "on a model, or on a variant of one in the rule form",
            Self::Param => "on a field of a coupled model",
            Self::Threads => "on a collection in a coupled model",
            Self::Reserve => "on a port, as in `#[inputs(#[reserve(4)] job: Job)]`",
        }
    }
}

impl AsRef<str> for Key {
    fn as_ref(&self) -> &str {
        self.name()
    }
}

/// Attributes of other crates that lie one letter from one of ours.
const FOREIGN: [&str; 1] = ["ts"];

/// Removes and returns the attributes that are `expected` here. Any other of ours, and any near
/// miss, is removed and reported, so that the compiler does not report it again.
pub(crate) fn take(
    attributes: &mut Vec<Attribute>,
    expected: &[Key],
    errors: &mut Errors,
) -> Vec<(Key, Attribute)> {
    let mut taken = Vec::new();
    attributes.retain(|attribute| {
        let Some(ident) = attribute.path().get_ident() else { return true };
        let name = ident.to_string();
        let exact = Key::ALL.into_iter().find(|key| key.name() == name);
        let near = nearest(&name, expected).filter(|_| !FOREIGN.contains(&name.as_str()));
        match (exact, near) {
            (Some(key), _) if expected.contains(&key) => taken.push((key, attribute.clone())),
            (Some(key), Some(near)) if is_plural_slip(key, *near) => {
                errors.add(
                    ident,
                    format!("`{name}` belongs {}; here, write `{}`", key.home(), near.name()),
                );
            }
            (Some(key), _) => errors.add(ident, format!("`{name}` belongs {}", key.home())),
            (None, Some(near)) => {
                errors.add(
                    ident,
                    format!("unknown attribute `{name}`; did you mean `{}`?", near.name()),
                );
            }
            (None, None) => return true,
        }
        false
    });
    taken
}

fn is_plural_slip(written: Key, meant: Key) -> bool {
    matches!((written, meant), (Key::Output, Key::Outputs) | (Key::Outputs, Key::Output))
}

/// The modeller's `allow`s, which have to reach the rules and arrows in generated functions.
pub(crate) fn allowances(attributes: &[Attribute]) -> Vec<Attribute> {
    attributes.iter().filter(|attribute| attribute.path().is_ident("allow")).cloned().collect()
}

/// Fills `slot`, unless an earlier attribute has.
pub(crate) fn set_once<T>(
    slot: &mut Option<T>,
    value: Option<T>,
    attribute: &Attribute,
    errors: &mut Errors,
) {
    if slot.is_some() {
        let name = text(attribute.path());
        errors.add(&attribute.meta, format!("`{name}` is given twice here; keep one"));
    } else {
        *slot = value;
    }
}
