//! What a model can show besides its `Debug` text. None of it is public API.

#![allow(missing_docs, reason = "public only so that generated code can reach it")]

#[cfg(feature = "alloc")]
use alloc::{borrow::Cow, string::String, vec::Vec};

use super::quantities::Quantities;

pub trait View {
    fn show_quantities(&self, _: &mut Quantities<'_>) {}

    /// That of a cell, in red, green and blue.
    fn colour(&self) -> Option<[u8; 3]> {
        None
    }

    /// What each process does. `None` if there are none, or too many to list at each transition.
    #[cfg(feature = "alloc")]
    fn activities(&self) -> Option<Vec<Activity>> {
        None
    }

    /// That of a cell space.
    #[cfg(feature = "alloc")]
    fn shape(&self) -> Option<Shape> {
        None
    }
}

/// One process at its wait.
#[cfg(feature = "alloc")]
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "partition", derive(serde::Serialize, serde::Deserialize))]
pub struct Activity {
    pub number: u32,
    pub process: Cow<'static, str>,
    pub wait: Cow<'static, str>,
    /// The resources that it has units of, and those in whose lines it stands.
    pub holds: Vec<String>,
    pub wants: Vec<String>,
}

/// How the members of a space's collection lie.
#[cfg(feature = "alloc")]
#[derive(Clone, Debug)]
#[cfg_attr(feature = "partition", derive(serde::Serialize, serde::Deserialize))]
pub enum Shape {
    /// The first axis changes fastest with the index.
    Grid {
        sides: Vec<usize>,
    },
    Graph {
        names: Vec<String>,
        edges: Vec<[usize; 2]>,
    },
}
