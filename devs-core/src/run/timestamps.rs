//! What a run has besides its model, in a form that says nothing of the kernel's layout.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::base::{Result, Time};
use crate::kernel::traits::{AtomicState, Initialization, Saved, StateVisitor};

/// A time is a count of `Ticks`, or the bits of an `f64`. This is part of the checkpoint format.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Timestamps {
    now: i64,
    /// The last transition and the next event of each atomic model, in declaration order.
    atomics: Vec<[i64; 2]>,
}

impl Timestamps {
    /// None yet. A visitor gathers them.
    pub(super) fn at(now: impl Time) -> Self {
        Self { now: now.key(), atomics: Vec::new() }
    }

    #[cfg(feature = "partition")]
    pub(crate) fn of(now: impl Time, atomics: Vec<[i64; 2]>) -> Self {
        Self { now: now.key(), atomics }
    }

    /// Has `start` start a model with these timestamps.
    pub(super) fn resume<T: Time, R>(
        self,
        start: impl FnOnce(&mut Initialization<T>) -> Result<R>,
    ) -> core::result::Result<R, String> {
        let now = T::from_key(self.now);
        let stored = self.atomics.len();
        let atomics =
            Vec::from_iter(self.atomics.into_iter().map(|stamps| stamps.map(T::from_key)));
        let is_sound =
            |&[last, next]: &[T; 2]| last.to_f64().is_finite() && last <= now && now <= next;
        if !(self.now >= 0 && now < T::INFINITY && atomics.iter().all(is_sound)) {
            return Err("its timestamps are not those of any run".to_string());
        }
        let mut init = Initialization::new(now, 0);
        init.saved = Some(Saved { timestamps: atomics, taken: 0 });
        let started = start(&mut init).map_err(|error| error.to_string())?;
        match init.saved.map_or(0, |saved| saved.taken) {
            taken if taken == stored => Ok(started),
            taken => Err(format!("it had {stored} atomic models, but serde gives back {taken}")),
        }
    }
}

impl<T: Time> StateVisitor<T> for Timestamps {
    fn atomic(&mut self, _: &dyn AtomicState<T>, last: T, next: T) -> Result<()> {
        self.atomics.push([last.key(), next.key()]);
        Ok(())
    }
}
