//! A run taken apart into its model and its timestamps, and put together again.

use alloc::string::String;

use super::root::{Simulator, Status};
use crate::base::{Cause, Error, Formalism};
use crate::kernel::components::part::Part;
use crate::kernel::traits::Model;
use crate::run::timestamps::Timestamps;

impl<M: Model, F, O, Tr> Simulator<M, F, O, Tr> {
    pub(crate) fn timestamps(&self) -> Result<Timestamps, Error> {
        let run = &self.run;
        let mut timestamps = Timestamps::at(run.now);
        match &run.status {
            Status::Ready | Status::Unreported(_) => {
                run.root.visit_states(&run.model, run.name, None, &mut timestamps)?
            }
            Status::Failed(error) => return Err(error.refusal()),
            Status::Busy => return Err(run.fault(Cause::StoppedByPanic).at(run.now)),
        }
        Ok(timestamps)
    }
}

impl<M: Model, F: Formalism> Simulator<M, F> {
    /// The error says why the two do not belong together.
    pub(crate) fn resume(model: M, timestamps: Timestamps) -> Result<Self, String> {
        timestamps.resume(|init| Self::start(model, init))
    }
}
