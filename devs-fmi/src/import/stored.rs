//! The stored form of an FMU: where its file is, and its state.

use std::path::PathBuf;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_bytes::ByteBuf;

use super::binding::Binding;
use super::description::InterfaceType;
use super::file::FmuFile;
use super::fmu::Fmu;
use super::run::{Progress, Run};
use crate::error::{Result, fail};
use crate::value::Value;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Fmu")]
struct Stored {
    path: PathBuf,
    token: String,
    interface: InterfaceType,
    step: f64,
    tolerance: Option<f64>,
    starts: Vec<(String, Value)>,
    run: Option<(Progress, ByteBuf)>,
}

impl<B: Binding> Fmu<B> {
    fn stored(&self) -> Result<Stored> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        let setup = &self.setup;
        let run = self.run.as_ref().map(|run| Ok((run.progress.clone(), run.state(setup)?.into())));
        Ok(Stored {
            path: setup.file.path().into(),
            token: setup.file.description().token.clone(),
            interface: setup.interface,
            step: setup.step,
            tolerance: setup.tolerance,
            starts: setup
                .starts
                .iter()
                .map(|(position, value)| (setup.variable(*position).name.clone(), value.clone()))
                .collect(),
            run: run.transpose()?,
        })
    }

    fn restored(stored: Stored) -> Result<Self> {
        let file = FmuFile::open(&stored.path)?;
        if file.description().token != stored.token {
            fail!(
                Archive,
                "{} is no longer the FMU that was saved, by its instantiation token",
                stored.path.display()
            );
        }
        let mut fmu = Self::bound(&file, stored.interface, stored.step)?;
        fmu.setup.tolerance = stored.tolerance;
        for (name, value) in stored.starts {
            fmu = fmu.start_value(&name, value)?;
        }
        if let Some((progress, state)) = stored.run {
            if [progress.held.len(), progress.outputs.len()]
                != [B::__INPUTS.len(), B::__OUTPUTS.len()]
            {
                fail!(Variable, "the FMU had other ports when it was saved");
            }
            fmu.run = Some(Run::resume(&fmu.setup, progress, &state)?);
        }
        Ok(fmu)
    }
}

impl<B: Binding> Serialize for Fmu<B> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.stored().map_err(ser::Error::custom)?.serialize(serializer)
    }
}

/// This opens the file that the stored form names, and runs its code.
impl<'de, B: Binding> Deserialize<'de> for Fmu<B> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        Self::restored(Stored::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

/// By its stored form. An FMU whose bytes hold addresses makes states look different that are not.
#[cfg(feature = "explore")]
impl<B: Binding> devs_core::explore::Explorable for Fmu<B> {
    fn describe(&self, state: &mut devs_core::explore::StateVector) {
        let mut bytes = Vec::new();
        // One that cannot be stored has failed, or its clone will.
        ciborium::into_writer(self, &mut bytes).is_ok().describe(state);
        bytes.describe(state);
    }
}
