//! Where and when models start.

use crate::base::Time;

/// The state of a pass that starts models.
#[derive(Debug)]
pub struct Initialization<T> {
    pub now: T,
    pub depth: usize,
    pub deepest: usize,
    pub atomics: u64,
    #[cfg(feature = "serde")]
    pub saved: Option<Saved<T>>,
}

/// In a run that is resumed, the timestamps of the atomic models.
#[cfg(feature = "serde")]
#[derive(Debug)]
pub struct Saved<T> {
    pub timestamps: alloc::vec::Vec<[T; 2]>,
    pub taken: usize,
}

impl<T: Time> Initialization<T> {
    pub fn new(now: T, depth: usize) -> Self {
        Self {
            now,
            depth,
            deepest: depth,
            atomics: 0,
            #[cfg(feature = "serde")]
            saved: None,
        }
    }

    /// The times of the next atomic model's last transition and next event, if the run is resumed.
    #[inline]
    pub fn resume(&mut self) -> Option<[T; 2]> {
        #[cfg(feature = "serde")]
        if let Some(saved) = &mut self.saved {
            // Whoever resumes the run counts the models afterwards.
            saved.taken += 1;
            return Some(
                saved.timestamps.get(saved.taken - 1).copied().unwrap_or([self.now, T::INFINITY]),
            );
        }
        None
    }
}
