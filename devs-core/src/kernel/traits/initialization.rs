//! Where and when models start.

use crate::base::Time;

/// The state of a pass that starts models.
#[derive(Debug)]
pub struct Initialization<T> {
    pub now: T,
    pub depth: usize,
    pub deepest: usize,
    pub atomics: u64,
    #[cfg(feature = "alloc")]
    pub saved: Option<Saved<T>>,
}

/// The timestamps of atomic models that go on, from a checkpoint or after a migration.
#[cfg(feature = "alloc")]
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
            #[cfg(feature = "alloc")]
            saved: None,
        }
    }

    /// For models that go on with these `timestamps`, one for each atomic model.
    #[cfg(feature = "alloc")]
    pub fn resuming(now: T, depth: usize, timestamps: alloc::vec::Vec<[T; 2]>) -> Self {
        Self { saved: Some(Saved { timestamps, taken: 0 }), ..Self::new(now, depth) }
    }

    /// The times of the next atomic model's last transition and next event, if it goes on.
    #[inline]
    pub fn resume(&mut self) -> Option<[T; 2]> {
        #[cfg(feature = "alloc")]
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
