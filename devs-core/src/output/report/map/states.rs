//! The different states of a space's cells, each with a number.

use std::collections::HashMap;
use std::string::{String, ToString};
use std::vec::Vec;

use super::debug_text::rounded;

/// After so many states, the numbers in a new one are rounded to so many digits, which makes many alike.
const ROUNDINGS: [(usize, usize); 3] = [(16_000, 3), (32_000, 2), (48_000, 1)];

#[derive(Debug, Default)]
pub(super) struct States {
    pub texts: Vec<String>,
    /// Those that the rule has given.
    pub colours: Vec<Option<[u8; 3]>>,
    pub is_rounded: bool,
    numbers: HashMap<String, u16>,
}

impl States {
    pub(super) fn number(&mut self, text: &str, colour: impl FnOnce() -> Option<[u8; 3]>) -> u16 {
        if let Some(&number) = self.numbers.get(text) {
            return number;
        }
        let rounding = ROUNDINGS.iter().rfind(|(count, _)| self.texts.len() >= *count);
        self.is_rounded |= rounding.is_some();
        let mut text =
            rounding.map_or_else(|| text.to_string(), |&(_, digits)| rounded(text, digits));
        if self.texts.len() >= usize::from(u16::MAX) && !self.numbers.contains_key(&text) {
            text = "other".to_string();
        }
        *self.numbers.entry(text).or_insert_with_key(|text| {
            self.texts.push(text.clone());
            self.colours.push(colour());
            (self.texts.len() - 1) as u16
        })
    }
}
