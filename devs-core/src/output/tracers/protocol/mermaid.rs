//! A Mermaid sequence diagram.

use std::collections::HashMap;
use std::io::{self, Write};
use std::string::String;

use super::line::Line;
use crate::output::mermaid::Escaped;

#[derive(Debug, Default)]
pub(super) struct SequenceDiagram {
    /// A number for each participant, since a path is no Mermaid identifier.
    participants: HashMap<String, usize>,
}

impl SequenceDiagram {
    pub(super) fn begin(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.participants.clear();
        writeln!(out, "sequenceDiagram")
    }

    pub(super) fn draw(
        &mut self,
        out: &mut impl Write,
        line: Line,
        [parent, model]: [&str; 2],
        text: &str,
    ) -> io::Result<()> {
        let parent = self.participant(out, parent)?;
        let model = self.participant(out, model)?;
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
