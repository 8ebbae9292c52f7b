//! `save` and `restore`.

use super::cbor::{self, Decoded};
use super::error::{CheckpointError, Problem};
use super::file;
use super::header::{Header, Timers};
use super::outline::Outline;
use super::target::Target;
use crate::base::Formalism;
use crate::kernel::traits::{Model, ReadBack};
use crate::run::simulator::Simulator;

use std::io::{Read, Write};
use std::path::Path;
use std::string::String;
use std::vec::Vec;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// What an error calls the header.
const HEADER: &str = "header";

impl<M: Model + Serialize, F: Formalism, O, Tr> Simulator<M, F, O, Tr> {
    /// Writes a [checkpoint](crate::checkpoint). An older file at `path` is replaced only by a whole one.
    ///
    /// # Errors
    ///
    /// If the run has stopped on an error, serde cannot write the model or read it back, or the file
    /// cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), CheckpointError> {
        Writer::new().save(self, Target::open(path.as_ref())?)
    }

    /// Writes the same bytes as [`save`](Self::save) to `out`, such as a `Vec<u8>` or a compressor, and flushes it.
    ///
    /// # Errors
    ///
    /// As `save`. If the run cannot be saved, nothing is written.
    pub fn save_to(&self, mut out: impl Write) -> Result<(), CheckpointError> {
        let written = Writer::new().body(self).and_then(|body| {
            file::write(&mut out, &body).and_then(|()| out.flush()).map_err(Problem::Io)
        });
        written.map_err(CheckpointError::without_a_file)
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

    /// Reads one checkpoint from `input`, and leaves what follows it unread.
    ///
    /// # Errors
    ///
    /// As [`restore`](Self::restore).
    pub fn restore_from(input: impl Read, _formalism: F) -> Result<Self, CheckpointError> {
        let restored = file::read(input).and_then(|body| Reader::new().of_body(&body));
        restored.map_err(CheckpointError::without_a_file)
    }
}

/// `M: Serialize` as a value, for code that serves models with and without it.
pub(crate) struct Writer<M> {
    encode: fn(&M, &str) -> Result<Vec<u8>, String>,
    read_back: Option<ReadBack<M>>,
}

/// `M: DeserializeOwned` as a value, for code that serves models with and without it.
pub(crate) struct Reader<M>(fn(&[u8], &str) -> Result<Decoded<M>, String>);

impl<M: Model> Writer<M> {
    /// It reads back what it writes if the model's macro could see how.
    fn new() -> Self
    where
        M: Serialize,
    {
        Self { encode: cbor::encode, read_back: M::__read_back() }
    }

    /// It always reads back what it writes.
    #[cfg(feature = "cli")]
    pub(crate) fn reading_back() -> Self
    where
        M: Serialize + DeserializeOwned,
    {
        Self { read_back: Some(ReadBack(super::read_back::read_back)), ..Self::new() }
    }

    pub(crate) fn save<F: Formalism, O, Tr>(
        &self,
        sim: &Simulator<M, F, O, Tr>,
        target: Target,
    ) -> Result<(), CheckpointError> {
        target.replace_with(self.body(sim))
    }

    fn body<F: Formalism, O, Tr>(&self, sim: &Simulator<M, F, O, Tr>) -> Result<Vec<u8>, Problem> {
        let timestamps = sim.timestamps().map_err(Problem::Stopped)?;
        let model = (self.encode)(sim.model(), M::info().root_name).map_err(Problem::Refused)?;
        if let Some(ReadBack(read_back)) = self.read_back {
            read_back(sim.model(), &model)
                .and_then(|copy| Simulator::<M, F>::resume(copy, timestamps.clone()))
                .map_err(Problem::NotReadBack)?;
        }
        let timers = Timers::new::<M::Time, F>(timestamps);
        let header = Header { outline: Outline::of(M::info()), timers };
        let mut body = cbor::encode(&header, HEADER).map_err(Problem::Refused)?;
        body.extend(model);
        Ok(body)
    }
}

impl<M: Model> Reader<M> {
    pub(crate) fn new() -> Self
    where
        M: DeserializeOwned,
    {
        Self(cbor::decode)
    }

    pub(crate) fn restore<F: Formalism>(
        &self,
        path: &Path,
    ) -> Result<Simulator<M, F>, CheckpointError> {
        let restored = file::read_file(path).and_then(|body| self.of_body(&body));
        restored.map_err(|problem| CheckpointError::new(path, problem))
    }

    fn of_body<F: Formalism>(&self, body: &[u8]) -> Result<Simulator<M, F>, Problem> {
        let header = cbor::decode(body, HEADER).map_err(Problem::OtherModel)?;
        let Header { outline, timers } = header.value;
        outline.compare_with(&Outline::of(M::info())).map_err(Problem::OtherModel)?;
        let timestamps = timers.of_a_run::<M::Time, F>()?;
        self.0(&body[header.length..], M::info().root_name)
            .and_then(|model| Simulator::resume(model.value, timestamps))
            .map_err(Problem::OtherModel)
    }
}
