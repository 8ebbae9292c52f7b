//! The event list of a collection: the deadline of each member.
//!
//! Eight deadlines make a *block*, which is compared at once, and the blocks play a
//! [tournament](tournament) for the earliest. Eight blocks make a *group*, so one 64-bit word says
//! which members of a group are active in a step. After a step each changed block plays its way up
//! again. If many changed, the tournament is suspended and the blocks are scanned, until a sparse
//! step has it played anew. That costs O(active × log n)
//! when few are active, and O(n) when all are.
//!
//! A collection of up to eight has none of this, and is scanned.

mod active_set;
mod cursor;
mod deadlines;
mod storage;
mod tournament;

pub(crate) use active_set::{ActiveSet, GroupMask};
pub(crate) use cursor::Cursor;
pub(crate) use deadlines::{EventList, Reschedule};
#[cfg(feature = "alloc")]
pub(crate) use storage::OnHeap;
pub(crate) use storage::{Inline, Storage};
