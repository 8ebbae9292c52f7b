//! The first events of a run, as the rows of the page's table.

use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use serde::Serialize;

use super::times::Exact;
use crate::base::Segment;
use crate::event::{Candidates, Event};
use crate::output::export::row::{Row, RowKind};

const MOST_ROWS: usize = 200_000;

pub(super) const LONGEST_TEXT: usize = 500;

/// Once the texts have this many bytes together, they are cut sooner, so that the page opens quickly.
const ROOM_FOR_LONG_TEXTS: usize = 10_000_000;
const SHORT_TEXT: usize = 60;

const MOST_RIVALS_NAMED: usize = 12;
/// A tie of n models is n ties, each of which lists them all. After this many, only winners are named.
const MOST_RIVALS_LISTED: usize = 5_000_000;

#[derive(Debug, Default)]
pub(super) struct Table {
    pub rows: Vec<StoredRow>,
    /// The rows that came after it was full.
    pub left_out: u64,
    bytes: usize,
    rivals: usize,
}

/// Time, step, model, kind, port, text, deadline, and the state's number in the model's summary.
#[derive(Debug, Serialize)]
pub(super) struct StoredRow(
    Exact,
    u64,
    usize,
    RowKind,
    Option<&'static str>,
    String,
    Option<Exact>,
    Option<usize>,
);

impl Table {
    pub(super) fn add(&mut self, row: Row<'_>, model: usize, state: Option<usize>) {
        if self.rows.len() == MOST_ROWS {
            self.left_out += 1;
            return;
        }
        let text = clipped(
            row.value,
            if self.bytes < ROOM_FOR_LONG_TEXTS { LONGEST_TEXT } else { SHORT_TEXT },
        );
        self.bytes += text.len();
        let next = row.next.map(|next| Exact(next.0));
        self.rows.push(StoredRow(
            Exact(row.time.0),
            row.step,
            model,
            row.event,
            row.port,
            text,
            next,
            state,
        ));
    }

    pub(super) fn add_tie(
        &mut self,
        event: &Event<'_>,
        step: u64,
        model: usize,
        imminent: Candidates<'_>,
        winner: Segment,
    ) {
        if self.rows.len() == MOST_ROWS {
            return;
        }
        let (mut rivals, mut count) = (Vec::new(), 0);
        if self.rivals < MOST_RIVALS_LISTED {
            imminent.for_each(|rival| {
                count += usize::from(rival != winner);
                if rival != winner && rivals.len() < MOST_RIVALS_NAMED {
                    rivals.push(rival.to_string());
                }
            });
        }
        self.rivals += count;
        let text = match (count, count - rivals.len()) {
            (0, _) => format!("{winner} wins"),
            (_, 0) => format!("{winner} wins over {}", rivals.join(", ")),
            (_, more) => format!("{winner} wins over {} and {more} more", rivals.join(", ")),
        };
        self.bytes += text.len();
        self.rows.push(StoredRow(
            Exact(event.time),
            step,
            model,
            RowKind::Tie,
            None,
            text,
            None,
            None,
        ));
    }
}

pub(super) fn clipped(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        // With only narrow letters in the table, a browser holds it in half the memory.
        Some((end, _)) => format!("{}... (cut)", &text[..end]),
        None => text.to_string(),
    }
}
