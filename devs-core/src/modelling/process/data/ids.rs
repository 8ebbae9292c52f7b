//! The names of processes, and of what they wait for.

use std::fmt;

use crate::base::{Explorable, Serial, StateVector};

/// Names one process of one model. It stays valid, and harmless, after the process has ended.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ProcessId {
    /// This tells it from others that have its slot.
    pub(crate) number: u32,
    pub(crate) slot: u32,
}

impl fmt::Debug for ProcessId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.number)
    }
}

/// Where a resource, store, level or port lies: a row of the model's table of places, and an index.
/// The highest bit is left for a flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub struct Place(pub(crate) u32);

impl Place {
    /// The place with this index in that row.
    #[inline]
    #[track_caller]
    pub fn new(row: u8, index: usize) -> Self {
        assert!(index < 1 << 23, "a process can name an index below 2²³, and {index} is not");
        Self((index as u32) << 8 | u32::from(row))
    }

    /// The row in the table.
    #[inline]
    pub fn row(self) -> u8 {
        self.0 as u8
    }

    /// The index in a list, or else 0.
    #[inline]
    pub fn index(self) -> usize {
        (self.0 >> 8) as usize
    }
}

/// Which slot a process has makes no difference to it.
impl Explorable for ProcessId {
    fn describe(&self, state: &mut StateVector) {
        state.serial(Serial::Process, self.number.into());
    }
}
