//! Saving a run between steps, to go on with it in another process.
//!
#![doc = include_str!("../../reference/checkpoints.md")]

mod error;
mod file;
mod flat;
mod outline;

use std::path::Path;

use error::Problem;
pub use error::{CheckpointError, CheckpointErrorKind};
pub(crate) use file::Target;
use outline::Outline;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::sim::Timestamps;
use crate::trace::FormalismKind;
use crate::{AnyTime, Formalism, Model, Simulator, Time};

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

/// What a file holds in front of the model.
#[derive(Serialize, Deserialize)]
struct Header {
    outline: Outline,
    timers: Timers,
}

/// The part of a run's state that is not in its model.
#[derive(Serialize, Deserialize)]
struct Timers {
    formalism: StoredFormalism,
    base: TimeBase,
    timestamps: Timestamps,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum StoredFormalism {
    Classic,
    Parallel,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum TimeBase {
    F64,
    Ticks,
}

impl Timers {
    fn new<T: Time, F: Formalism>(timestamps: Timestamps) -> Self {
        let formalism = match F::KIND {
            FormalismKind::Classic => StoredFormalism::Classic,
            FormalismKind::Parallel => StoredFormalism::Parallel,
        };
        let base = match T::ZERO.into() {
            AnyTime::Real(_) => TimeBase::F64,
            AnyTime::Ticks(_) => TimeBase::Ticks,
        };
        Self { formalism, base, timestamps }
    }

    fn of_a_run<T: Time, F: Formalism>(self) -> Result<Timestamps, Problem> {
        let wanted = Self::new::<T, F>(Timestamps::default());
        if self.base != wanted.base {
            return Err(Problem::OtherModel("it counts time in the other base".into()));
        }
        if self.formalism != wanted.formalism {
            return Err(Problem::OtherFormalism {
                saved: self.formalism,
                wanted: wanted.formalism,
            });
        }
        Ok(self.timestamps)
    }
}

/// `M: Serialize` as a value, for code that serves models with and without it.
pub(crate) struct Writer<M>(fn(&Header, &M) -> Result<std::vec::Vec<u8>, Problem>);

/// The same for `M: DeserializeOwned`.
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
