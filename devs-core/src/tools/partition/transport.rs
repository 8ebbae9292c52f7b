//! The one exchange that workers need, and the ways of conferring that are made of it.

use std::vec::Vec;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::failure::{Failure, attempt};
use super::layout::Names;
use crate::base::{Result, Time};
use crate::run::partition::{pack, unpack};

/// Bytes, after the worker that they are for or from.
pub(super) type Parcel = (usize, Vec<u8>);

/// The numbers of which each exchange finds the least.
pub(super) type Figures = [i64; 5];

/// One worker's end of the connection among all.
pub(super) trait Transport {
    fn worker(&self) -> usize;

    fn workers(&self) -> usize;

    /// Sends each of `parcels`, none of them empty and no two to one worker, and waits for all workers to do so.
    /// Returns the parcels for this one, by sender, and the least of each figure. Workers that have nothing for
    /// each other cost each other nothing.
    fn exchange(&mut self, parcels: Vec<Parcel>, figures: Figures) -> (Vec<Parcel>, Figures);
}

/// What an error of serde calls a value.
const VALUE: &str = "value";

impl dyn Transport + '_ {
    /// The first worker combines what each has given, and has the result. All return the first failure.
    pub(super) fn gather<V: Serialize + DeserializeOwned, R>(
        &mut self,
        now: impl Time,
        names: &Names,
        give: impl FnOnce() -> Result<V>,
        combine: impl FnOnce(Vec<V>) -> Result<R>,
    ) -> core::result::Result<Option<R>, Failure> {
        let failure = |error| Failure::at(now, error, names);
        let own = attempt(|| pack(&give()?, VALUE)).map_err(failure);
        let combined = self.collect(own).map(|all| {
            if let Some(first) =
                Failure::first_of(all.iter().filter_map(|given| given.as_ref().err().cloned()))
            {
                return Err(first);
            }
            let values = all.into_iter().flatten().map(|bytes| unpack(&bytes, VALUE));
            attempt(|| combine(values.collect::<Result<_>>()?)).map_err(failure)
        });
        let failed: Option<Failure> =
            self.announce(combined.as_ref().map(|combined| combined.as_ref().err().cloned()));
        failed.map_or_else(|| combined.transpose(), Err)
    }

    /// Gives the first worker every worker's `own`, which is one of our types.
    pub(super) fn collect<V: Serialize + DeserializeOwned>(&mut self, own: V) -> Option<Vec<V>> {
        let parcel = (0, pack_ours(&own));
        drop(own);
        let (received, _) = self.exchange(std::vec![parcel], Figures::default());
        (self.worker() == 0)
            .then(|| received.into_iter().map(|(_, bytes)| unpack_ours(&bytes)).collect())
    }

    /// Gives every worker the value that the first has, which is one of our types.
    pub(super) fn announce<V: Serialize + DeserializeOwned>(
        &mut self,
        of_the_first: Option<V>,
    ) -> V {
        let bytes = of_the_first.as_ref().map(pack_ours);
        let parcels = bytes
            .iter()
            .flat_map(|bytes| (1..self.workers()).map(|worker| (worker, bytes.clone())))
            .collect();
        let (received, _) = self.exchange(parcels, Figures::default());
        of_the_first.unwrap_or_else(|| unpack_ours(&received[0].1))
    }
}

pub(super) fn pack_ours(value: &impl Serialize) -> Vec<u8> {
    pack(value, VALUE).expect("serde writes our own types").into_vec()
}

pub(super) fn unpack_ours<V: DeserializeOwned>(bytes: &[u8]) -> V {
    unpack(bytes, VALUE).expect("all workers run the same program")
}
