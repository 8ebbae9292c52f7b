//! One level of a DEVStone model as plain lists, for engines that are wired at run time.

use std::ops::Range;

use crate::workload::Kind;

/// The wiring among the atomics of a level that is not the innermost.
pub struct Level {
    /// How many of the first atomics feed the next level.
    pub first_len: usize,
    /// The atomics that the level's input feeds.
    pub entries: Vec<usize>,
    /// For each atomic, those that it feeds.
    pub feeds: Vec<Range<usize>>,
}

pub fn level(kind: Kind, width: usize) -> Level {
    let m = width - 1;
    let mut level = Level { first_len: 0, entries: (0..m).collect(), feeds: vec![0..0; m] };
    match kind {
        Kind::Li => {}
        Kind::Hi | Kind::Ho => level.feeds = (1..=m).map(|next| next..m.min(next + 1)).collect(),
        Kind::HoMod => {
            level.first_len = m;
            let mut before = 0;
            for len in (1..=m).rev() {
                let row = level.feeds.len();
                level.entries.push(row);
                let fed = |i| if len == m { 0..m } else { before + i + 1..before + i + 2 };
                level.feeds.extend((0..len).map(fed));
                before = row;
            }
        }
    }
    level
}

/// For each atomic of all levels, those that it feeds. Every one is also fed from outside. `None`
/// for HOmod, whose levels feed each other.
pub fn flat(kind: Kind, size: usize) -> Option<Vec<Vec<usize>>> {
    let feeds = (kind != Kind::HoMod).then(|| level(kind, size).feeds)?;
    let shifted = |by: usize| feeds.iter().map(move |fed| fed.clone().map(|j| j + by).collect());
    let outer = (0..size - 1).flat_map(|level| shifted(level * feeds.len()));
    Some(outer.chain([Vec::new()]).collect())
}
