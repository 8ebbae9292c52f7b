//! Cuts a text into rows of cells.

use std::format;

use csv::StringRecord;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Separator {
    Mark(u8),
    /// Any run of spaces and tabs. Such a table may have lines of comment.
    Spaces,
}

impl Separator {
    /// In the order in which they are tried.
    pub(super) const ALL: [Self; 5] =
        [Self::Mark(b','), Self::Mark(b';'), Self::Mark(b'\t'), Self::Mark(b'|'), Self::Spaces];
}

/// The rows of a text, from some byte on.
pub(super) struct Rows<'a> {
    text: &'a str,
    from: usize,
    /// There is none if spaces part the cells.
    reader: Option<csv::Reader<&'a [u8]>>,
    /// The row that was read last.
    pub row: StringRecord,
    /// Where that begins, but for line breaks before it.
    pub start: usize,
    /// Where the next one does.
    pub end: usize,
    /// Whether a line such as `---+---` counts as empty.
    pub skips_rules: bool,
}

impl<'a> Rows<'a> {
    pub(super) fn new(text: &'a str, from: usize, separator: Separator) -> Self {
        let reader = match separator {
            Separator::Mark(mark) => {
                let mut format = csv::ReaderBuilder::new();
                format.delimiter(mark).has_headers(false).flexible(true);
                Some(format.from_reader(&text.as_bytes()[from..]))
            }
            Separator::Spaces => None,
        };
        Self {
            text,
            from,
            reader,
            row: StringRecord::new(),
            start: from,
            end: from,
            skips_rules: false,
        }
    }

    /// Reads a row, and returns whether there was one.
    pub(super) fn advance(&mut self) -> csv::Result<bool> {
        let Some(reader) = &mut self.reader else { return Ok(self.advance_by_spaces()) };
        let is_there = reader.read_record(&mut self.row)?;
        self.start = self.end;
        self.end = self.from + reader.position().byte() as usize;
        Ok(is_there)
    }

    /// Reads on to a row that is not empty, and returns whether there was one.
    pub(super) fn advance_to_filled(&mut self) -> csv::Result<bool> {
        while self.advance()? {
            let all = self.row.as_slice();
            let is_rule =
                self.skips_rules && all.contains("---") && all.chars().all(|c| "-+: ".contains(c));
            if !is_rule && !all.trim().is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn advance_by_spaces(&mut self) -> bool {
        self.start = self.end + leading_comments(&self.text[self.end..]);
        let Some(line) = lines(&self.text[self.start..]).next() else { return false };
        self.end = self.start + line.len();
        self.row.clear();
        let mut rest = line.trim();
        while !rest.is_empty() {
            let quoted = rest.strip_prefix('"').and_then(|rest| rest.split_once('"'));
            let (cell, after) =
                quoted.or_else(|| rest.split_once([' ', '\t'])).unwrap_or((rest, ""));
            self.row.push_field(cell);
            rest = after.trim_start();
        }
        true
    }

    /// Whether a cell of the last row runs over several lines without being quoted as RFC 4180 says.
    pub(super) fn has_open_quote(&self) -> bool {
        let written = &self.text[self.start..self.end];
        let mut of_several_lines = self.row.iter().filter(|cell| cell.contains(['\r', '\n']));
        of_several_lines
            .any(|cell| !written.contains(&format!("\"{}\"", cell.replace('"', "\"\""))))
    }

    /// The number of the line on which the last row begins.
    pub(super) fn line(&self) -> usize {
        let from_row = self.text[self.start..].trim_start_matches(['\r', '\n']);
        let before = &self.text[..self.text.len() - from_row.len()];
        before.matches(['\r', '\n']).count() - before.matches("\r\n").count() + 1
    }
}

/// How many bytes at the start of `text` are empty lines and comments. `#123` is a ticket, and no comment.
pub(super) fn leading_comments(text: &str) -> usize {
    let is_comment = |line: &&str| match line.trim_start().as_bytes() {
        [b'#', digit, ..] if digit.is_ascii_digit() => false,
        [] | [b'#' | b';', ..] => true,
        _ => false,
    };
    lines(text).take_while(is_comment).map(str::len).sum()
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(['\r', '\n'])
}
