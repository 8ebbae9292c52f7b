//! The stored form of a model of processes.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::string::String;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::process_model::{ProcessModel, Processes};
use crate::modelling::process::scheduler::Scheduler;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Processes")]
struct Stored<Outline, Shared, Scheduler, Buffers, T> {
    /// It comes first, so that an edited wait is reported as such, and not as a missing local.
    outline: Outline,
    shared: Shared,
    scheduler: Scheduler,
    buffers: Buffers,
    places: usize,
    next: T,
}

/// Stored as a checksum for each process, and read only if all are those of `S`.
struct Outline<S>(PhantomData<S>);

fn checksums<S: ProcessModel>() -> BTreeMap<&'static str, u32> {
    S::__OUTLINE.iter().map(|(name, waits)| (*name, crc32fast::hash(waits.as_bytes()))).collect()
}

impl<'de, S: ProcessModel> Deserialize<'de> for Outline<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = BTreeMap::<String, u32>::deserialize(deserializer)?;
        let current = checksums::<S>();
        // The places have the empty name, and are looked at last, since a changed wait says more.
        let mut names = current.keys().copied().chain(saved.keys().map(String::as_str)).rev();
        let model = S::__info().name;
        match names.find(|&name| saved.get(name) != current.get(name)) {
            None => Ok(Self(PhantomData)),
            Some("") => Err(de::Error::custom(format_args!(
                "the processes of `{model}` named other resources, stores or ports when it was saved"
            ))),
            Some(process) => Err(de::Error::custom(format_args!(
                "the waits of the process `{process}` in `{model}` have been edited since it was saved"
            ))),
        }
    }
}

impl<S> Serialize for Processes<S>
where
    S: ProcessModel<__Frame: Serialize, __Buffers: Serialize, Time: Serialize> + Serialize,
{
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let Self { shared, scheduler, buffers, places, next } = self;
        let places = *places;
        Stored { outline: checksums::<S>(), shared, scheduler, buffers, places, next }
            .serialize(serializer)
    }
}

impl<'de, S> Deserialize<'de> for Processes<S>
where
    S: ProcessModel<__Frame: Deserialize<'de>, __Buffers: Deserialize<'de>, Time: Deserialize<'de>>
        + Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored::<Outline<S>, _, Scheduler<_, _>, _, _> {
            shared,
            scheduler,
            buffers,
            places,
            next,
            ..
        } = Stored::deserialize(deserializer)?;
        Ok(Self { shared, scheduler, buffers, places, next })
    }
}
