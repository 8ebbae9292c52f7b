//! A run of one of our models that takes no input, and has no other simulator's run to match.

use devs_core::prelude::*;

use super::Run;
use crate::workload::Counts;

struct Closed<M: Model, C> {
    sim: Simulator<M>,
    until: M::Time,
    counts: C,
}

pub fn prepare<M: Model + 'static>(
    model: M,
    until: M::Time,
    counts: impl FnOnce(&M) -> Counts + 'static,
) -> anyhow::Result<Box<dyn Run>> {
    Ok(Box::new(Closed { sim: Simulator::parallel(model)?, until, counts }))
}

impl<M: Model, C: FnOnce(&M) -> Counts> Run for Closed<M, C> {
    fn run(&mut self) -> anyhow::Result<()> {
        Ok(self.sim.run_until(self.until)?)
    }

    fn counts(self: Box<Self>) -> Counts {
        (self.counts)(self.sim.model())
    }
}
