//! What the coordinator of a space keeps for its cells.
//!
//! It takes the same steps as the part of any `Vec`, without an inbox for each cell. The messages of a step lie in one
//! list. A run that nobody watches writes them straight into the cells, and any other gives each cell its bags.

mod cells;
mod shared_inbox;
mod transitions;

pub(super) use cells::CellsPart;
