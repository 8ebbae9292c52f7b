//! A Mermaid sequence diagram.

use std::collections::HashMap;
use std::fmt::{self, Write as _};
use std::io::{self, Write};
use std::string::String;

use super::Line;

#[derive(Debug, Default)]
pub struct Diagram {
    /// A number for each participant, since a path is no Mermaid identifier.
    participants: HashMap<String, usize>,
}

impl Diagram {
    pub fn begin(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.participants.clear();
        writeln!(out, "sequenceDiagram")
    }

    pub fn draw(
        &mut self,
        out: &mut impl Write,
        line: Line,
        [parent, model]: [&str; 2],
        text: &str,
    ) -> io::Result<()> {
        let (parent, model) = (self.participant(out, parent)?, self.participant(out, model)?);
        match line {
            Line::Down => writeln!(out, "    p{parent}->>p{model}: {}", Escaped(text)),
            Line::Up => writeln!(out, "    p{model}-->>p{parent}: {}", Escaped(text)),
            Line::Note => writeln!(out, "    Note over p{model}: {}", Escaped(text)),
        }
    }

    fn participant(&mut self, out: &mut impl Write, name: &str) -> io::Result<usize> {
        if let Some(&number) = self.participants.get(name) {
            return Ok(number);
        }
        let number = self.participants.len();
        self.participants.insert(name.into(), number);
        writeln!(out, "    participant p{number} as {}", Escaped(name))?;
        Ok(number)
    }
}

/// Text in which every character that Mermaid might act on is an entity code.
struct Escaped<'a>(&'a str);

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
