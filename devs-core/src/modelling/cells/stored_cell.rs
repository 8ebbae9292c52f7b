//! The stored form of a cell on a grid.

use alloc::vec::Vec;
use core::marker::PhantomData;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::cell::Cell;
use super::known::Known;
use super::neighbourhood::Neighbourhood;
use super::rule::Rule;
use super::stored_timeline::{AtOnce, StoredTimeline};
use crate::base::Time;

/// `Held` is the rule `R`, or a reference to it.
#[derive(Serialize, Deserialize)]
#[serde(
    rename = "Cell",
    bound(
        serialize = "Held: Serialize, S: Serialize, T: Serialize",
        deserialize = "Held: Deserialize<'de>, S: Deserialize<'de>, T: Deserialize<'de>"
    )
)]
struct StoredCell<R, Held, S, T> {
    #[serde(default, with = "crate::modelling::type_name")]
    rule_type: PhantomData<R>,
    rule: Held,
    state: S,
    /// A state may itself be an `Option`, and CBOR has one `null`.
    neighbours: Vec<Option<(S,)>>,
    neighbourhood: Neighbourhood,
    coming: Vec<(T, S)>,
    asked: Option<T>,
    came_before: Vec<(T, S)>,
    ta: T,
    /// Format version 1 does not have it.
    #[serde(default)]
    at_once: Option<AtOnce<S>>,
}

impl<R, const D: usize, T: Time + Serialize> Serialize for Cell<R, D, T>
where
    R: Rule<D, T, State: Serialize> + Serialize,
{
    fn serialize<To: Serializer>(&self, to: To) -> Result<To::Ok, To::Error> {
        let StoredTimeline { state, coming, asked, came_before, ta, at_once } =
            StoredTimeline::of(&self.timeline);
        let (neighbourhood, slots) =
            self.neighbours.read(|neighbourhood, slots| (neighbourhood, slots));
        let slots = slots.iter().take(neighbourhood.offsets::<D>().count());
        let stored = StoredCell {
            rule_type: PhantomData::<R>,
            rule: &self.rule,
            state,
            neighbours: slots.map(|slot| slot.as_ref().map(|state| (state,))).collect(),
            neighbourhood,
            coming,
            asked,
            came_before,
            ta,
            at_once,
        };
        stored.serialize(to)
    }
}

impl<'de, R, const D: usize, T: Time + Deserialize<'de>> Deserialize<'de> for Cell<R, D, T>
where
    R: Rule<D, T, State: Deserialize<'de>> + Deserialize<'de>,
{
    fn deserialize<From: Deserializer<'de>>(from: From) -> Result<Self, From::Error> {
        let StoredCell::<R, R, _, _> {
            rule,
            state,
            neighbours,
            neighbourhood,
            coming,
            asked,
            came_before,
            ta,
            at_once,
            ..
        } = StoredCell::deserialize(from)?;
        let slots = neighbours.into_iter().map(|slot| slot.map(|(state,)| state));
        Ok(Self {
            rule,
            neighbours: Known::new(neighbourhood, slots),
            timeline: StoredTimeline { state, coming, asked, came_before, ta, at_once }
                .into_timeline()?,
        })
    }
}
