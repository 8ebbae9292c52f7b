//! A place/transition net.

use serde::{Deserialize, Serialize};

/// Places and transitions, which are known by their indices.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Net {
    /// The id of each place.
    pub places: Vec<String>,
    /// The tokens in each place at the start.
    pub initial: Vec<u32>,
    /// For each place, the transitions that take from it.
    pub takers: Vec<Vec<usize>>,
    /// The transitions.
    pub transitions: Vec<Transition>,
}

/// A transition, with at most one arc from each place and one to it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Transition {
    /// Its id.
    pub id: String,
    /// The tokens that it needs, and takes.
    pub takes: Vec<Arc>,
    /// The tokens that it then gives.
    pub gives: Vec<Arc>,
}

/// An arc of a transition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arc {
    /// The place at its other end.
    pub place: usize,
    /// How many tokens it carries.
    pub weight: u32,
}

impl Transition {
    /// Whether it can fire in this marking.
    #[inline]
    pub fn is_enabled(&self, marking: &[u32]) -> bool {
        self.takes.iter().all(|arc| marking[arc.place] >= arc.weight)
    }

    /// Moves the tokens.
    ///
    /// # Panics
    ///
    /// If a place would get 2³² tokens.
    #[inline]
    pub fn fire(&self, marking: &mut [u32]) {
        self.takes.iter().for_each(|arc| marking[arc.place] -= arc.weight);
        for arc in &self.gives {
            marking[arc.place] = marking[arc.place]
                .checked_add(arc.weight)
                .expect("a place holds fewer than 2³² tokens");
        }
    }
}
