//! The ways to colour a map: by state, or by a number in the state.

use std::collections::HashMap;
use std::hash::Hash;
use std::string::{String, ToString};
use std::vec::Vec;

use serde::Serialize;

use super::debug_text::{fields, variant};
use super::film::Film;
use super::states::States;

/// An image keeps a few of its 256 colours for other things.
const MOST_COLOURS: usize = 250;
const MOST_FIELDS: usize = 8;
const NO_VALUE: [u8; 3] = [160; 3];
/// The first state is most often that of the background, so it is pale.
const FIRST_COLOUR: [u8; 3] = [226, 230, 236];
const CATEGORIES: [colorous::Color; 10] = colorous::TABLEAU10;

#[derive(Debug, Serialize)]
pub(super) struct Layer {
    name: String,
    pub palette: Vec<[u8; 3]>,
    /// For each state, its place in the palette.
    pub keys: Vec<u8>,
    legend: Legend,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "lowercase")]
enum Legend {
    /// One for each colour.
    Labels(Vec<String>),
    /// The values of the first colour and of the last but one. The last stands for no value.
    Range([f64; 2]),
}

/// There is at least one. Those in which something changes come first.
pub(super) fn layers(film: &Film) -> Vec<Layer> {
    let texts = &film.states.texts;
    let mut layers = Vec::from_iter(by_rule(&film.states));
    let numbers = by_fields(texts);
    if layers.is_empty()
        && (numbers.is_empty() || texts.len() <= CATEGORIES.len())
        && numbers.len() < 2
    {
        layers.push(by_label(texts.iter().map(String::as_str)));
    } else if layers.is_empty() && texts.iter().any(|text| variant(text) != variant(&texts[0])) {
        layers.push(by_label(texts.iter().map(|text| variant(text))));
    }
    layers.extend(numbers);
    layers.sort_by_cached_key(|layer| {
        let key = |state: u16| layer.keys[usize::from(state)];
        film.frames
            .iter()
            .flat_map(|frame| &frame.changes)
            .all(|&(cell, state)| key(state) == key(film.first[cell as usize]))
    });
    layers
}

/// The different items in the order in which they come, and the place of each item among them.
fn distinct<T: Copy + Eq + Hash>(items: impl Iterator<Item = T>) -> (Vec<T>, Vec<usize>) {
    let (mut different, mut known) = (Vec::new(), HashMap::new());
    let places = Vec::from_iter(items.map(|item| {
        *known.entry(item).or_insert_with(|| {
            different.push(item);
            different.len() - 1
        })
    }));
    (different, places)
}

fn by_rule(states: &States) -> Option<Layer> {
    states.colours.iter().flatten().next()?;
    let colours = states.colours.iter().map(|colour| colour.unwrap_or(NO_VALUE));
    // Too many colours lose their lowest bits, until they fit.
    let mut coarser = (0..8).map(|bits| {
        distinct(colours.clone().map(|colour| colour.map(|channel| channel >> bits << bits)))
    });
    let (palette, places) = coarser.find(|(palette, _)| palette.len() <= MOST_COLOURS)?;
    let mut labels: Vec<String> = Vec::new();
    for (text, &place) in states.texts.iter().zip(&places) {
        match labels.get_mut(place) {
            None => labels.push(text.clone()),
            Some(label) if !label.ends_with('…') => label.push_str(", …"),
            Some(_) => {}
        }
    }
    let keys = places.into_iter().map(|place| place as u8).collect();
    Some(Layer { name: "state".to_string(), palette, keys, legend: Legend::Labels(labels) })
}

fn by_label<'a>(labels: impl Iterator<Item = &'a str>) -> Layer {
    let (mut labels, places) = distinct(labels);
    let last = CATEGORIES.len();
    if labels.len() > last + 1 {
        labels.truncate(last);
        labels.push("all other states");
    }
    let colours = [FIRST_COLOUR].into_iter().chain(CATEGORIES.map(|colour| colour.as_array()));
    Layer {
        name: "state".to_string(),
        palette: colours.take(labels.len()).collect(),
        keys: places.into_iter().map(|place| place.min(last) as u8).collect(),
        legend: Legend::Labels(labels.into_iter().map(String::from).collect()),
    }
}

/// One for each field that has more than one value.
fn by_fields(texts: &[String]) -> Vec<Layer> {
    let states = Vec::from_iter(texts.iter().map(|text| fields(text)));
    let (names, _) = distinct(states.iter().flatten().map(|(name, _)| name.as_str()));
    let layers = names.into_iter().take(4 * MOST_FIELDS).filter_map(|name| {
        let values = states
            .iter()
            .map(|fields| fields.iter().find(|(its, _)| its == name).map(|(_, value)| *value));
        let low = values.clone().flatten().reduce(f64::min)?;
        let high = values.clone().flatten().reduce(f64::max).filter(|high| *high > low)?;
        let shades = MOST_COLOURS - 1;
        let key = |value: f64| ((value - low) / (high - low) * (shades - 1) as f64).round() as u8;
        let colours =
            (0..shades).map(|shade| colorous::VIRIDIS.eval_rational(shade, shades).as_array());
        Some(Layer {
            name: name.to_string(),
            palette: colours.chain([NO_VALUE]).collect(),
            keys: values.map(|value| value.map_or(shades as u8, key)).collect(),
            legend: Legend::Range([low, high]),
        })
    });
    layers.take(MOST_FIELDS).collect()
}
