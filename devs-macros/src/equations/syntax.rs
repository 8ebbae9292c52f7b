//! The statements of `equations!`, as written.

use std::collections::HashSet;

use syn::{Attribute, Block, Expr, Ident, Pat};

use crate::shared::output::Output;
use crate::shared::tokens::name;

#[derive(Default)]
pub(super) struct System {
    pub variables: Vec<Variable>,
    pub definitions: Vec<Definition>,
    pub derivatives: Vec<Derivative>,
    pub signals: Vec<Definition>,
    pub events: Vec<Event>,
    pub receipts: Vec<Receipt>,
    /// The input ports that carry a `Signal`.
    pub inputs: Vec<Ident>,
}

/// `var name[index] = first for index in 0..len;`
pub(super) struct Variable {
    pub docs: Vec<Attribute>,
    pub ident: Ident,
    pub first: Expr,
    pub repeat: Option<Repeat>,
}

/// `for index in 0..len`
pub(super) struct Repeat {
    pub index: Ident,
    pub len: Expr,
}

/// `let name = value;` or `signal port = value;`
pub(super) struct Definition {
    pub ident: Ident,
    pub value: Expr,
}

/// `der(variable[index]) = value;`
pub(super) struct Derivative {
    pub variable: Ident,
    pub index: Option<Ident>,
    pub value: Expr,
}

/// `#[output(..)] when condition for index in 0..len { .. }`
pub(super) struct Event {
    pub outputs: Vec<Output>,
    pub condition: Expr,
    pub repeat: Option<Repeat>,
    pub block: Block,
}

/// `on port(pattern) { .. }`
pub(super) struct Receipt {
    pub port: Ident,
    pub pattern: Pat,
    pub block: Block,
}

impl System {
    /// The variable with this name, and the position of its declaration.
    pub(super) fn variable(&self, ident: &Ident) -> Option<(usize, &Variable)> {
        self.variables.iter().enumerate().find(|(_, variable)| name(&variable.ident) == name(ident))
    }

    pub(super) fn declarations_only(self) -> Self {
        let mut seen = HashSet::new();
        let variables =
            self.variables.into_iter().filter(|variable| seen.insert(name(&variable.ident)));
        Self { variables: variables.collect(), ..Self::default() }
    }
}
