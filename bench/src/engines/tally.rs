//! Gets the counts out of peers that do not give their models back.

use std::ops::{Deref, DerefMut};
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::Run;
use crate::workload::Counts;

static DROPPED: Mutex<Counts> = Mutex::new(Counts { fired: 0, received: 0, sum: 0.0 });

/// One model's counts, which join the total when the model is dropped.
#[derive(Default, Serialize, Deserialize)]
pub struct Tally(Counts);

impl Deref for Tally {
    type Target = Counts;

    fn deref(&self) -> &Counts {
        &self.0
    }
}

impl DerefMut for Tally {
    fn deref_mut(&mut self) -> &mut Counts {
        &mut self.0
    }
}

impl Drop for Tally {
    fn drop(&mut self) {
        let mut total = DROPPED.lock().expect("no thread has panicked");
        *total = [*total, self.0].into_iter().sum();
    }
}

/// A run whose closure owns models with tallies.
pub fn tallied(run: impl FnMut() -> anyhow::Result<()> + 'static) -> Box<dyn Run> {
    struct Tallied<F>(F);
    impl<F: FnMut() -> anyhow::Result<()>> Run for Tallied<F> {
        fn run(&mut self) -> anyhow::Result<()> {
            (self.0)()
        }

        fn counts(self: Box<Self>) -> Counts {
            drop(self);
            std::mem::take(&mut DROPPED.lock().expect("no thread has panicked"))
        }
    }
    Box::new(Tallied(run))
}
