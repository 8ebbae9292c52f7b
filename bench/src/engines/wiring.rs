//! One level of a DEVStone model as plain lists, for engines that are wired at run time.

use std::ops::Range;

use devs_examples::devstone::Rows;

use crate::workload::Kind;

/// The wiring among the atomics of a level that is not the innermost.
pub fn level(kind: Kind, width: usize) -> Rows {
    let m = width - 1;
    let next = |i: usize| -> Range<usize> { i + 1..m.min(i + 2) };
    let feeds = match kind {
        Kind::HoMod => return Rows::new(m),
        Kind::Li => vec![0..0; m],
        Kind::Hi | Kind::Ho => (0..m).map(next).collect(),
    };
    Rows { first_len: 0, entries: (0..m).collect(), feeds }
}

/// For each atomic of all levels, those that it feeds. Every one is also fed from outside. `None`
/// for HOmod, whose levels feed each other.
pub fn flat(kind: Kind, size: usize) -> Option<Vec<Vec<usize>>> {
    let feeds = (kind != Kind::HoMod).then(|| level(kind, size).feeds)?;
    let shifted = |by: usize| feeds.iter().map(move |fed| fed.clone().map(|j| j + by).collect());
    let outer = (0..size - 1).flat_map(|level| shifted(level * feeds.len()));
    Some(outer.chain([Vec::new()]).collect())
}
