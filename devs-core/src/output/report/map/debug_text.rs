//! What can be read from the `Debug` text of a state, which is all that a map knows of it.

use std::fmt::Write;
use std::ops::Range;
use std::string::{String, ToString};
use std::vec::Vec;

/// A number in a text.
struct Number<'a> {
    place: Range<usize>,
    value: f64,
    /// The name of the last field before it, or nothing.
    field: &'a str,
}

fn is_of_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn numbers(text: &str) -> impl Iterator<Item = Number<'_>> {
    let (mut start, mut field) = (0, "");
    text.split_inclusive(|letter| !is_of_word(letter) && !".-".contains(letter)).filter_map(
        move |piece| {
            let word = piece.trim_end_matches(|letter| !is_of_word(letter));
            let place = start..start + word.len();
            start += piece.len();
            if piece.ends_with(':') {
                field = word;
            }
            Some(Number {
                place,
                field,
                value: word.parse().ok().filter(|value: &f64| value.is_finite())?,
            })
        },
    )
}

/// The name of the variant or struct.
pub(super) fn variant(text: &str) -> &str {
    let word = text.split(|letter| !is_of_word(letter)).next().unwrap_or_default();
    if word.starts_with(char::is_alphabetic) { word } else { "" }
}

/// Each number, named by its field. The second of one field is `field 2`.
pub(super) fn fields(text: &str) -> Vec<(String, f64)> {
    let (mut last, mut count) = (None, 0);
    Vec::from_iter(numbers(text).map(|Number { field, value, .. }| {
        count = if last.replace(field) == Some(field) { count + 1 } else { 1 };
        let name = if field.is_empty() { "value" } else { field };
        (if count == 1 { name.to_string() } else { std::format!("{name} {count}") }, value)
    }))
}

/// The text with each number rounded to so many significant digits.
pub(super) fn rounded(text: &str, digits: usize) -> String {
    let (mut rounded, mut copied) = (String::new(), 0);
    for Number { place, value, .. } in numbers(text) {
        let value: f64 = std::format!("{value:.*e}", digits - 1).parse().unwrap_or(value);
        rounded.push_str(&text[copied..place.start]);
        _ = if value != 0.0 && !(1e-5..1e16).contains(&value.abs()) {
            write!(rounded, "{value:e}")
        } else {
            write!(rounded, "{value}")
        };
        copied = place.end;
    }
    rounded + &text[copied..]
}
