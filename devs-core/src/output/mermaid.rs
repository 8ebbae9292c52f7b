//! What all Mermaid output shares.

use core::fmt::{self, Write};

/// Text in which every character that Mermaid might act on is an entity code.
pub(super) struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| {
            if character.is_alphanumeric() || " ()[]{},.*@_=+-/!?".contains(character) {
                f.write_char(character)
            } else {
                write!(f, "#{};", u32::from(character))
            }
        })
    }
}
