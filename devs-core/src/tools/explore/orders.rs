//! The different results that the orders of ties and bags lead to.

use std::iter;
use std::vec::Vec;

use rayon::prelude::*;

use super::error::ExploreError;
use crate::base::Formalism;
use crate::kernel::traits::Model;
use crate::run::{Shuffle, Simulator};

/// One of the results of [`compare_orders`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OrderResult<V> {
    /// What was measured.
    pub value: V,
    /// How many runs had it.
    pub runs: usize,
    /// That of the first of them, to run it again.
    pub shuffle: Shuffle,
}

/// Runs `model` up to `until` in its own order and in each of the `shuffles`, on every core, and lists the
/// different values that `measure` then gives. The first is that of the model's own order.
///
/// More than one result shows that the result depends on the order. Just one proves nothing, as a search would.
///
/// # Errors
///
/// If a run fails. The message names its shuffle.
pub fn compare_orders<M: Model + Clone + Sync, V: PartialEq + Send>(
    model: &M,
    formalism: impl Formalism,
    until: M::Time,
    shuffles: impl IntoIterator<Item = Shuffle>,
    measure: impl Fn(&M) -> V + Sync,
) -> Result<Vec<OrderResult<V>>, ExploreError> {
    let shuffles = Vec::from_iter(iter::once(Shuffle::default()).chain(shuffles));
    let run = |&shuffle: &Shuffle| {
        let mut sim = Simulator::new(model.clone(), formalism)?.shuffled(shuffle);
        sim.run_until(until).map(|()| measure(sim.model()))
    };
    let values: Vec<_> = shuffles.par_iter().map(run).collect();

    let mut results = Vec::<OrderResult<V>>::new();
    for (shuffle, value) in shuffles.into_iter().zip(values) {
        let value = value.map_err(|error| ExploreError::from(error).under(shuffle))?;
        match results.iter_mut().find(|result| result.value == value) {
            Some(result) => result.runs += 1,
            None => results.push(OrderResult { value, runs: 1, shuffle }),
        }
    }
    Ok(results)
}
