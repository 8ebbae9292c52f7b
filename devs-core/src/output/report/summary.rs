//! What one model did over the whole run.

use std::string::{String, ToString};
use std::vec;
use std::vec::Vec;

use serde::Serialize;

use super::table::{LONGEST_TEXT, clipped};
use super::times::elapsed;
use crate::base::AnyTime;
use crate::base::info::ModelKind;
use crate::event::Event;
use crate::output::export::row::RowKind;

/// A model without variants has a state for each text, up to this many. With more, they all count as one.
const MOST_TEXTS: usize = 12;
const COUNTLESS: &str = "many states";

#[derive(Clone, Debug, Serialize)]
pub(super) struct Summary {
    path: String,
    /// The full name of its type.
    #[serde(skip)]
    pub type_name: &'static str,
    atomic: bool,
    inputs: bool,
    outputs: bool,
    internal: u64,
    external: u64,
    confluent: u64,
    /// Each state, with the time spent in it.
    states: Vec<(String, f64)>,
    #[serde(skip)]
    is_countless: bool,
    /// The current state, and the time of its last transition.
    #[serde(skip)]
    current: Option<(usize, AnyTime)>,
}

impl Summary {
    pub(super) fn new(&Event { path, model: info, .. }: &Event<'_>) -> Self {
        let variants = if let ModelKind::Rules(rules) = &info.kind { rules.states } else { &[] };
        Self {
            path: path.to_string(),
            type_name: info.type_name(),
            atomic: !matches!(info.kind, ModelKind::Coupled(_)),
            inputs: !info.inputs.is_empty(),
            outputs: !info.outputs.is_empty(),
            internal: 0,
            external: 0,
            confluent: 0,
            states: variants.iter().map(|state| (state.name.to_string(), 0.0)).collect(),
            is_countless: false,
            current: None,
        }
    }

    /// Counts a row, and returns the number of its state if it has one.
    pub(super) fn count_row(
        &mut self,
        time: AnyTime,
        kind: RowKind,
        variant: Option<usize>,
        text: &str,
    ) -> Option<usize> {
        match kind {
            RowKind::Input | RowKind::Output | RowKind::Tie => return None,
            RowKind::Removed => {
                self.spend_until(time);
                self.current = None;
                return None;
            }
            RowKind::Initial => {}
            RowKind::Internal => self.internal += 1,
            RowKind::External => self.external += 1,
            RowKind::Confluent => self.confluent += 1,
        }
        self.spend_until(time);
        let state = variant.unwrap_or_else(|| self.state_of(text));
        self.current = Some((state, time));
        Some(state)
    }

    /// The summary with the current state's time up to `end`.
    pub(super) fn ended(&self, end: AnyTime) -> Self {
        let mut ended = self.clone();
        ended.spend_until(end);
        if self.is_countless {
            ended.states =
                vec![(COUNTLESS.to_string(), ended.states.iter().map(|(_, time)| time).sum())];
        }
        ended
    }

    fn spend_until(&mut self, time: AnyTime) {
        let Some((state, since)) = self.current else { return };
        self.states[state].1 += elapsed(since, time);
    }

    fn state_of(&mut self, text: &str) -> usize {
        if self.is_countless {
            return 0;
        }
        let text = without_fractions(&clipped(text, LONGEST_TEXT));
        if let Some(known) = self.states.iter().position(|(name, _)| *name == text) {
            return known;
        }
        self.is_countless = self.states.len() == MOST_TEXTS;
        if !self.is_countless {
            self.states.push((text, 0.0));
        }
        self.states.len() - 1
    }
}

/// States that differ only in numbers with a fraction, such as times and levels, count as one.
fn without_fractions(text: &str) -> String {
    let is_in_word = |letter: char| letter.is_alphanumeric() || ".-_".contains(letter);
    let mut kept = String::new();
    for piece in text.split_inclusive(|letter| !is_in_word(letter)) {
        let word = piece.trim_end_matches(|letter| !is_in_word(letter));
        let has_fraction = word.contains(['.', 'e', 'f']) && word.parse::<f64>().is_ok();
        kept.extend([if has_fraction { "…" } else { word }, &piece[word.len()..]]);
    }
    kept
}
