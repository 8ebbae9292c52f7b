//! Runs whose ties and bags are left to chance.

use super::root::Simulator;
use crate::base::Formalism;
use crate::kernel::traits::Model;
use crate::run::shuffle::{Shuffle, Shuffled};
use crate::run::tracing::Tracing;

impl<M: Model, F: Formalism, O, Tr: Tracing> Simulator<M, F, O, Tr> {
    /// Takes ties, or the messages within bags, in a random order from here on. If a result changes with
    /// the seed, it depends on `select` or on that order. Attach a tracer before this.
    ///
    /// ```
    /// # use devs_core::{Shuffle, prelude::*};
    /// # #[atomic] #[derive(Debug)] enum Race { Over }
    /// let mut sim = Simulator::classic(Race::Over)?.shuffled(Shuffle::ties(7));
    /// sim.run_until(100.0)?;
    /// # Ok::<(), devs_core::Error>(())
    /// ```
    pub fn shuffled(self, shuffle: Shuffle) -> Simulator<M, F, O, Shuffled<Tr>> {
        let Self { run, observer, tracer, formalism } = self;
        Simulator { run, observer, tracer: Shuffled::new(tracer, shuffle), formalism }
    }
}

impl<M: Model, F, O, Tr> Simulator<M, F, O, Shuffled<Tr>> {
    /// Goes on in the model's own order. The tracer can then be read again.
    pub fn unshuffled(self) -> Simulator<M, F, O, Tr> {
        let Self { run, observer, tracer, formalism } = self;
        Simulator { run, observer, tracer: tracer.tracer, formalism }
    }
}
