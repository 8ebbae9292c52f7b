//! From a clock on the wall to an instant, which is in nanoseconds since 1970.

use std::format;

use jiff::Timestamp;
use jiff::tz::{AmbiguousOffset, Offset, TimeZone};

use super::error::Problem;
use super::spelling::Written;

/// Two repeated hours lie further apart than this.
const DAY: u64 = 86_400_000_000_000;

/// What a written time can mean.
#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Once(i64),
    /// The clocks were put back, and showed it twice.
    Twice([i64; 2]),
    /// The clocks were put forward over it.
    Never,
}

/// The zone of this name. Without one the clocks never change.
pub(super) fn named(name: Option<&str>) -> Result<TimeZone, Problem> {
    let Some(name) = name else { return Ok(TimeZone::UTC) };
    TimeZone::get(name)
        .map_err(|_| Problem::File(format!("`{name}` is not a time zone, such as `Europe/Berlin`")))
}

pub(super) fn meaning(written: Written, zone: &TimeZone) -> Meaning {
    // A `Written` is of a year for which neither conversion fails.
    let at = |offset: Offset| {
        offset.to_timestamp(written.local).map_or(0, |at: Timestamp| at.as_nanosecond() as i64)
    };
    if let Some(offset) = written.offset {
        return Meaning::Once(at(offset));
    }
    match zone.to_ambiguous_timestamp(written.local).offset() {
        AmbiguousOffset::Unambiguous { offset } => Meaning::Once(at(offset)),
        AmbiguousOffset::Fold { before, after } => Meaning::Twice([at(before), at(after)]),
        AmbiguousOffset::Gap { .. } => Meaning::Never,
    }
}

/// Fills in the rows that lie in a repeated hour, where the order of the rows tells which of the two it is:
/// all others are in order, and these step back exactly once.
pub(super) fn settle_by_order(instants: &mut [Option<i64>], repeated: &mut [(usize, [i64; 2])]) {
    if repeated.is_empty() {
        return;
    }
    let is_oldest_first = instants.iter().flatten().is_sorted();
    let is_newest_first = instants.iter().rev().flatten().is_sorted();
    if is_oldest_first == is_newest_first {
        return;
    }
    if is_newest_first {
        repeated.reverse();
    }
    for night in repeated.chunk_by(|(_, [one, _]), (_, [next, _])| one.abs_diff(*next) < DAY) {
        let mut passes = night.chunk_by(|(_, [one, _]), (_, [next, _])| one <= next);
        if let (Some(first), Some(second), None) = (passes.next(), passes.next(), passes.next()) {
            first.iter().for_each(|&(row, [earlier, _])| instants[row] = Some(earlier));
            second.iter().for_each(|&(row, [_, later])| instants[row] = Some(later));
        }
    }
}
