//! The names of a pool's members.

use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};

use crate::base::{Explorable, Serial, StateVector};

/// Names one member of one [`Pool`](crate::Pool), and never another member of that pool.
///
/// Another pool does not know the key, and an arrow that leads there with it is an error. That check
/// rests on a mark that is not stored and not compared. So it is not made for a key or a pool that serde
/// has read, nor between a pool and its clones, nor for the clone of a pool that never had a member, nor
/// on a target without atomic instructions. There a key of another pool may name anyone.
///
/// Keys sort in the order of insertion. Those of different pools may be equal.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Key {
    pub(super) number: u64,
    pub(super) place: u32,
    /// It fits in what would be padding.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) pool: PoolId,
}

impl Key {
    /// How many members the pool had been given before this one. It is the index in the member's path.
    pub fn number(self) -> u64 {
        self.number
    }

    /// What is compared. The pool's mark differs between runs, and a restored key has none.
    #[inline]
    fn compared(self) -> (u64, u32) {
        (self.number, self.place)
    }
}

impl PartialEq for Key {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.compared() == other.compared()
    }
}

impl Eq for Key {}

impl PartialOrd for Key {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Key {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.compared().cmp(&other.compared())
    }
}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.compared().hash(state);
    }
}

impl Explorable for Key {
    fn describe(&self, state: &mut StateVector) {
        state.serial(Serial::Member, self.number);
        self.place.describe(state);
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Key({})", self.number)
    }
}

/// Tells the pools of one process apart.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct PoolId(u32);

impl PoolId {
    /// The default, which may stand for any pool.
    pub(super) const UNKNOWN: Self = Self(0);

    #[cfg(target_has_atomic = "32")]
    pub(super) fn unique() -> Self {
        use core::sync::atomic::{AtomicU32, Ordering};
        // If it wraps round, a few pools go unchecked.
        static NEXT: AtomicU32 = AtomicU32::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }

    #[cfg(not(target_has_atomic = "32"))]
    pub(super) fn unique() -> Self {
        Self::UNKNOWN
    }

    #[inline]
    pub(super) fn may_be(self, other: Self) -> bool {
        if self == other {
            return true;
        }
        core::hint::cold_path();
        self == Self::UNKNOWN || other == Self::UNKNOWN
    }
}
