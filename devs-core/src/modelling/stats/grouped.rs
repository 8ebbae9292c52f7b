//! A statistic for each group.

use std::collections::BTreeMap;

use crate::base::{AnyTime, Explorable, Statistic};
use crate::modelling::statistic_reads::note_read;

/// A statistic `S` for each key, such as a class, an hour, or a pair of them.
///
/// ```
/// use devs_core::stats::{Grouped, Tally};
///
/// let mut waits = Grouped::new(Tally::new());
/// waits.group(("urgent", 9)).record(2.0);
/// waits.group(("urgent", 9)).record(4.0);
/// assert_eq!(waits.get(&("urgent", 9)).mean(), 3.0);
/// assert_eq!(waits.get(&("routine", 9)).count(), 0);
/// ```
#[derive(Clone, Debug, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(bound(
        serialize = "K: serde::Serialize, S: serde::Serialize",
        deserialize = "K: serde::Deserialize<'de>, S: serde::Deserialize<'de>"
    ))
)]
#[explore(crate = crate)]
pub struct Grouped<K: Ord, S> {
    /// What a new group begins as.
    blank: S,
    #[cfg_attr(feature = "serde", serde(with = "pairs"))]
    #[explore(statistic)]
    groups: BTreeMap<K, S>,
}

impl<K: Ord, S: Clone> Grouped<K, S> {
    /// No groups yet. Each will begin as a copy of `blank`.
    pub fn new(blank: S) -> Self {
        Self { blank, groups: BTreeMap::new() }
    }

    /// The statistic of this group, to record in. A new key begins a group.
    pub fn group(&mut self, key: K) -> &mut S {
        self.groups.entry(key).or_insert_with(|| self.blank.clone())
    }

    /// The statistic of this group, which is the blank one if nothing has been recorded in it.
    pub fn get(&self, key: &K) -> &S {
        self.groups.get(key).unwrap_or(&self.blank)
    }

    /// The groups, in the order of their keys.
    pub fn iter(&self) -> impl Iterator<Item = (&K, &S)> {
        note_read();
        self.groups.iter()
    }
}

impl<K: Ord, S> Grouped<K, S> {
    fn all(&mut self) -> impl Iterator<Item = &mut S> {
        self.groups.values_mut().chain([&mut self.blank])
    }
}

/// The groups stay, since a level in one goes on.
impl<K: Ord, S: Statistic> Statistic for Grouped<K, S> {
    fn discard(&mut self, now: f64) {
        self.__discard_exactly_at(now.into());
    }

    fn start_at(&mut self, now: f64) {
        self.__start_exactly_at(now.into());
    }

    fn __discard_exactly_at(&mut self, now: AnyTime) {
        self.all().for_each(|statistic| statistic.__discard_exactly_at(now));
    }

    fn __start_exactly_at(&mut self, now: AnyTime) {
        self.all().for_each(|statistic| statistic.__start_exactly_at(now));
    }
}

/// The groups are stored as pairs, since a map in JSON can have only text for its keys.
#[cfg(feature = "serde")]
mod pairs {
    use std::collections::BTreeMap;
    use std::vec::Vec;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(super) fn serialize<K: Serialize, S: Serialize, W: Serializer>(
        groups: &BTreeMap<K, S>,
        to: W,
    ) -> Result<W::Ok, W::Error> {
        to.collect_seq(groups)
    }

    pub(super) fn deserialize<'de, K, S, D>(from: D) -> Result<BTreeMap<K, S>, D::Error>
    where
        K: Deserialize<'de> + Ord,
        S: Deserialize<'de>,
        D: Deserializer<'de>,
    {
        Vec::<(K, S)>::deserialize(from).map(BTreeMap::from_iter)
    }
}
