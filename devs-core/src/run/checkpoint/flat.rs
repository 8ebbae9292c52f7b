//! A flattened model keeps timers inside, so it is stored like a run of its own.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::header::Timers;
use crate::base::Formalism;
use crate::kernel::traits::Model;
use crate::run::flatten::Flat;

#[derive(Serialize, Deserialize)]
struct Stored<M> {
    timers: Timers,
    /// The time of the resultant's last transition.
    last: i64,
    model: M,
}

impl<M: Model + Serialize, F: Formalism> Serialize for Flat<M, F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (timestamps, last) = self.timestamps().map_err(ser::Error::custom)?;
        Stored { timers: Timers::new::<M::Time, F>(timestamps), last, model: self.inner() }
            .serialize(serializer)
    }
}

impl<'de, M: Model + Deserialize<'de>, F: Formalism> Deserialize<'de> for Flat<M, F> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { timers, last, model } = Stored::deserialize(deserializer)?;
        let timestamps = timers.of_a_run::<M::Time, F>().map_err(de::Error::custom)?;
        Self::resume(model, timestamps, last).map_err(de::Error::custom)
    }
}
