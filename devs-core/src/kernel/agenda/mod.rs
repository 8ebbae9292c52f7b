//! The deadlines of a collection.
//!
//! Eight deadlines make a *block*, which is compared at once, and the blocks play a
//! [tournament](tournament) for the earliest. Eight blocks make a *group*, so one 64-bit word says
//! which members of a group are active in a step. After a step each changed block plays its way up
//! again. If many changed, the tournament is suspended and the blocks are scanned, until a sparse
//! step has it played anew. That costs O(active × log n)
//! when few are active, and O(n) when all are.
//!
//! A collection of up to eight has none of this, and is scanned.

mod cursor;
mod marks;
mod room;
mod tournament;

pub use cursor::Cursor;
pub use marks::{Marked, Marks};
#[cfg(feature = "alloc")]
pub use room::OnHeap;
pub use room::{Inline, Room};
use tournament::Tournament;

use crate::Time;
use crate::error::Result;
use crate::time::BLOCK;

const GROUP: usize = BLOCK * BLOCK;

/// Indices and counts stay far inside 32 bits.
pub const MAX_MEMBERS: usize = 1 << 30;

#[derive(Clone)]
pub struct Agenda<T: Time, R: Room> {
    len: usize,
    /// The deadlines, where there are no blocks.
    few: [T; BLOCK],
    deadlines: R::Chunks<T, BLOCK, 2>,
    tournament: Tournament<R>,
    /// With more active blocks than this, a step is dense.
    most_sparse: usize,
    /// The same, but 0 while the tournament is suspended.
    most_replays: usize,
}

impl<T: Time, R: Room> Agenda<T, R> {
    /// An agenda in which nothing is due.
    pub fn new(len: usize) -> Self {
        let blocks = if len > BLOCK { len.div_ceil(BLOCK) } else { 0 };
        let tournament = Tournament::new(blocks, T::INFINITY.key());
        Self {
            len,
            few: [T::INFINITY; BLOCK],
            deadlines: R::chunks(blocks, T::INFINITY),
            most_sparse: tournament.break_even().max(2),
            most_replays: 0,
            tournament,
        }
    }

    #[inline]
    pub fn earliest(&self) -> T {
        T::from_key(self.tournament.earliest())
    }

    #[inline]
    fn has_blocks(&self) -> bool {
        R::LEN.unwrap_or(self.len) > BLOCK
    }

    /// The deadlines of a collection without blocks.
    #[inline]
    pub fn few(&self) -> &[T; BLOCK] {
        &self.few
    }

    pub fn deadline(&self, member: usize) -> Option<T> {
        let deadlines = if self.has_blocks() { self.deadlines.as_flattened() } else { &self.few };
        deadlines[..self.len].get(member).copied()
    }

    /// Asks `members` for the new deadline of each active member, by index, and ends the step.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn reschedule(
        &mut self,
        marks: &mut Marks<R>,
        members: &mut impl Reschedule<T>,
    ) -> Result<()> {
        if members.len() > BLOCK {
            return self.reschedule_marked(marks, members);
        }
        marks.set_home(Marked::NONE);
        let mut earliest = T::INFINITY;
        for member in 0..members.len() {
            let deadline = &mut self.few[member];
            if members.is_active(member, *deadline) {
                *deadline = members.advance(member, *deadline)?;
            }
            earliest = earliest.sooner(*deadline);
        }
        self.tournament.declare(earliest.key());
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reschedule_marked(
        &mut self,
        marks: &mut Marks<R>,
        members: &mut impl Reschedule<T>,
    ) -> Result<()> {
        let mut marked = marks.take_first();
        // The active blocks, as far as they are known: each group has at least one.
        let mut blocks = 1 + marks.left();
        loop {
            let deadlines = &mut self.deadlines.as_flattened_mut()[..members.len()];
            // Said once here, this spares the loops below a test each.
            assert!(marked.members != 0);
            for member in marked {
                let deadline = &mut deadlines[member];
                *deadline = members.advance(member, *deadline)?;
            }
            if blocks <= self.most_replays {
                marked = self.replay(marked, &mut blocks);
            }
            if marked.members == 0 {
                let Some(next) = marks.take_next() else { break };
                marked = next;
                continue;
            }
            blocks += self.enter(marked) - 1;
            let Some(next) = marks.take_next() else {
                self.settle(blocks);
                break;
            };
            marked = next;
        }
        Ok(())
    }

    /// Replays the blocks of `marked` and counts them, until they prove too many. Returns the rest.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn replay(&mut self, mut marked: Marked, blocks: &mut usize) -> Marked {
        loop {
            let offset = marked.members.trailing_zeros() as usize / BLOCK;
            let later = Marked { members: marked.members & !0xff << (offset * BLOCK), ..marked };
            if later.members != 0 {
                *blocks += 1;
                if *blocks + usize::from(later.is_crowded()) > self.most_replays {
                    *blocks = self.most_replays + 1;
                    return marked;
                }
            }
            let block = marked.group * BLOCK + offset;
            self.tournament.replay(block, T::earliest(&self.deadlines[block]).key());
            if later.members == 0 {
                return later;
            }
            marked = later;
        }
    }

    /// Enters the blocks from the first to the last of `marked`, and returns their number.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn enter(&mut self, Marked { group, members }: Marked) -> usize {
        let [first, last] = [members.trailing_zeros(), members.ilog2()]
            .map(|bit| group * BLOCK + bit as usize / BLOCK);
        let keys = self.deadlines[first..last + 1].iter().map(|block| T::earliest(block).key());
        self.tournament.enter(first, keys);
        last + 1 - first
    }

    /// Ends a step in which this many blocks were entered.
    #[inline]
    fn settle(&mut self, blocks: usize) {
        if blocks > self.most_sparse {
            self.tournament.suspend();
            self.most_replays = 0;
        } else {
            self.tournament.resume();
            self.most_replays = self.most_sparse;
        }
    }
}

/// The members of a collection, as their agenda sees them at the end of a step.
pub trait Reschedule<T> {
    fn len(&self) -> usize;

    /// Whether `member` was collected or has mail. Only an agenda without blocks asks.
    fn is_active(&self, member: usize, deadline: T) -> bool;

    /// Takes the transition of `member`, and returns its new deadline.
    fn advance(&mut self, member: usize, deadline: T) -> Result<T>;
}
