//! Ports, as declared.

use indexmap::IndexMap;
use quote::format_ident;
use syn::{Attribute, Expr, Ident, Type};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Input,
    Output,
}

impl Direction {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Input => "input",
            Self::Output => "output",
        }
    }

    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Input => Self::Output,
            Self::Output => Self::Input,
        }
    }

    /// The name of the associated type of `Model`, and the end of the name of the struct.
    pub(crate) fn plural(self) -> Ident {
        match self {
            Self::Input => format_ident!("Inputs"),
            Self::Output => format_ident!("Outputs"),
        }
    }
}

pub(crate) struct Port {
    pub(super) attributes: Vec<Attribute>,
    pub ident: Ident,
    pub message: Type,
    pub(super) reserve: Option<Expr>,
}

pub(crate) struct Ports {
    pub(super) direction: Direction,
    pub by_name: IndexMap<String, Port>,
}

impl Ports {
    pub(crate) fn new(direction: Direction) -> Self {
        Self { direction, by_name: IndexMap::new() }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Port> + Clone {
        self.by_name.values()
    }
}
