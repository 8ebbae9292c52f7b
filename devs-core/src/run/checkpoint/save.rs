//! `save` and `restore`.

use super::error::{CheckpointError, Problem};
use super::file;
use super::header::{Header, Timers};
use super::outline::Outline;
use super::target::Target;
use crate::base::Formalism;
use crate::kernel::traits::Model;
use crate::run::simulator::Simulator;

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

impl<M: Model + Serialize, F: Formalism, O, Tr> Simulator<M, F, O, Tr> {
    /// Writes a [checkpoint](crate::checkpoint). An older file at `path` is replaced only by a whole one.
    ///
    /// # Errors
    ///
    /// If the run has stopped on an error, serde refuses the model, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), CheckpointError> {
        Writer::new().save(self, Target::open(path.as_ref())?)
    }
}

impl<M: Model + DeserializeOwned, F: Formalism> Simulator<M, F> {
    /// Reads a [checkpoint](crate::checkpoint), of this release or any earlier one.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is damaged or from a later release, or holds another model or a run
    /// under the other formalism.
    pub fn restore(path: impl AsRef<Path>, _formalism: F) -> Result<Self, CheckpointError> {
        Reader::new().restore(path.as_ref())
    }
}

/// `M: Serialize` as a value, for code that serves models with and without it.
pub(crate) struct Writer<M>(fn(&Header, &M) -> Result<std::vec::Vec<u8>, Problem>);

/// `M: DeserializeOwned` as a value, for code that serves models with and without it.
pub(crate) struct Reader<M>(fn(&[u8]) -> Result<M, Problem>);

impl<M: Model> Writer<M> {
    pub(crate) fn new() -> Self
    where
        M: Serialize,
    {
        Self(file::encode)
    }

    pub(crate) fn save<F: Formalism, O, Tr>(
        &self,
        sim: &Simulator<M, F, O, Tr>,
        target: Target,
    ) -> Result<(), CheckpointError> {
        let bytes = sim.timestamps().map_err(Problem::Stopped).and_then(|timestamps| {
            let timers = Timers::new::<M::Time, F>(timestamps);
            self.0(&Header { outline: Outline::of(M::info()), timers }, sim.model())
        });
        target.replace_with(bytes)
    }
}

impl<M: Model> Reader<M> {
    pub(crate) fn new() -> Self
    where
        M: DeserializeOwned,
    {
        Self(|mut bytes| file::decode(&mut bytes))
    }

    pub(crate) fn restore<F: Formalism>(
        &self,
        path: &Path,
    ) -> Result<Simulator<M, F>, CheckpointError> {
        let restored = file::read(path).and_then(|body| {
            let mut rest = body.as_slice();
            let Header { outline, timers } = file::decode(&mut rest)?;
            outline.compare_with(&Outline::of(M::info())).map_err(Problem::OtherModel)?;
            let timestamps = timers.of_a_run::<M::Time, F>()?;
            Simulator::resume(self.0(rest)?, timestamps).map_err(Problem::OtherModel)
        });
        restored.map_err(|problem| CheckpointError::new(path, problem))
    }
}
