//! A run taken apart into its model and its timestamps, and put together again.

use alloc::string::String;

use super::root::{Simulator, Status};
use crate::base::{Cause, Error, Formalism};
use crate::kernel::traits::{Model, StateVisitor};
use crate::run::timestamps::Timestamps;

impl<M: Model, F, O, Tr> Simulator<M, F, O, Tr> {
    pub(crate) fn timestamps(&self) -> Result<Timestamps, Error> {
        let mut timestamps = Timestamps::at(self.run.now);
        self.visit_states(&mut timestamps)?;
        Ok(timestamps)
    }

    /// Shows `visitor` the model, unless the run has stopped.
    pub(crate) fn visit_states(
        &self,
        visitor: &mut dyn StateVisitor<M::Time>,
    ) -> Result<(), Error> {
        let run = &self.run;
        match &run.status {
            Status::Ready | Status::Unreported(_) => {
                run.root.visit_root(&run.model, run.name, visitor)
            }
            Status::Failed(error) => Err(error.refusal()),
            Status::Busy => Err(run.fault(Cause::StoppedByPanic).at(run.now)),
        }
    }

    #[cfg(feature = "partition")]
    pub(crate) fn root_name(&self) -> &'static str {
        self.run.name
    }

    #[cfg(feature = "partition")]
    pub(crate) fn chosen_zero_delay_limit(&self) -> Option<u64> {
        self.run.zero_delay.chosen_limit()
    }
}

impl<M: Model, F: Formalism> Simulator<M, F> {
    /// The error says why the two do not belong together.
    pub(crate) fn resume(model: M, timestamps: Timestamps) -> Result<Self, String> {
        timestamps.resume(|init| Self::start(model, init))
    }
}
