//! A collection whose members come and go.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cell::Cell;
use core::cmp::Reverse;
use core::fmt;
use core::ops::{Index, IndexMut};

use super::key::{Key, PoolId};
use crate::base::{Explorable, MAX_MEMBERS, Serial, StateVector};

const FIRST_PLACES: usize = 4;

/// The number of a place without a member, which no key has.
const VACANT: u64 = u64::MAX;

/// A component whose members come and go, in the `structure` block of [`coupled!`](crate::coupled).
///
/// A new member takes the lowest place that is free. Where a `Vec` goes by index, as in the order of
/// transitions and in `select`, a pool goes by place. Its memory is that of the most members it has
/// had at once, and a walk over all members can take as long as one over that many.
///
/// In a `structure` block a pool also has `detach` and `attach`, which move a member with its timers.
/// See [`Migrant`](crate::Migrant).
///
/// ```
/// # use devs_core::prelude::*;
/// # #[atomic] #[derive(Clone, Debug)] enum Lamp { #[ta(2)] #[internal(Off)] On, Off }
/// let mut lamps = Pool::new();
/// let key = lamps.insert(Lamp::On);
/// assert!(lamps.contains(key));
/// ```
pub struct Pool<M> {
    pub(crate) slots: Vec<PoolSlot<M>>,
    /// The places that have changed hands since the simulator last looked, each once.
    pub(crate) changed: Vec<u32>,
    free: BinaryHeap<Reverse<u32>>,
    inserted: u64,
    id: PoolId,
    /// Whether the first member is still to give the pool its `id`, which `new` cannot do as it is `const`.
    needs_id: bool,
}

/// One place of a pool. To the kernel it is a model, and the pool a `Vec` of them.
#[derive(Clone, Debug)]
pub struct PoolSlot<M> {
    pub(crate) model: Option<M>,
    pub(crate) number: u64,
    pub(crate) is_changed: bool,
}

impl<M> PoolSlot<M> {
    pub(super) const fn vacant() -> Self {
        Self { model: None, number: VACANT, is_changed: false }
    }
}

impl<M> Pool<M> {
    /// An empty pool.
    pub const fn new() -> Self {
        Self {
            slots: Vec::new(),
            changed: Vec::new(),
            free: BinaryHeap::new(),
            inserted: 0,
            id: PoolId::UNKNOWN,
            needs_id: true,
        }
    }

    /// Adds a member, and returns its key. It starts at the current time as if it were new, even if it
    /// has run before.
    ///
    /// # Panics
    ///
    /// If the pool has 2³⁰ members.
    pub fn insert(&mut self, model: M) -> Key {
        self.insert_with(|_| model)
    }

    /// Adds a member that has to know its own key, and returns that key.
    pub fn insert_with(&mut self, make: impl FnOnce(Key) -> M) -> Key {
        if self.free.is_empty() {
            if core::mem::take(&mut self.needs_id) {
                self.id = PoolId::unique();
            }
            self.grow_to(FIRST_PLACES.max(2 * self.slots.len()));
        }
        let Some(&Reverse(place)) = self.free.peek() else {
            panic!("a pool holds at most {MAX_MEMBERS} members");
        };
        let key = Key { number: self.inserted, place, pool: self.id };
        let model = make(key);
        self.free.pop();
        self.inserted += 1;
        let slot = self.change(place);
        (slot.model, slot.number) = (Some(model), key.number);
        key
    }

    /// Takes a member out, unless it has already gone. Its timers are dropped.
    pub fn remove(&mut self, key: Key) -> Option<M> {
        let place = self.place_of(key)?;
        let model = self.slots[place].model.take()?;
        self.free.push(Reverse(key.place));
        self.change(key.place).number = VACANT;
        Some(model)
    }

    /// Removes every member for whose key `keeps` says no.
    pub fn retain(&mut self, mut keeps: impl FnMut(Key) -> bool) {
        for place in 0..self.slots.len() {
            let key = self.key_at(place);
            if self.slots[place].model.is_some() && !keeps(key) {
                self.remove(key);
            }
        }
    }

    /// Whether the member is still there.
    pub fn contains(&self, key: Key) -> bool {
        self.place_of(key).is_some()
    }

    /// The member, if it is still there.
    pub fn get(&self, key: Key) -> Option<&M> {
        self.slots[self.place_of(key)?].model.as_ref()
    }

    /// The member, if it is still there, to change it in an [`edit`](crate::Simulator::edit).
    pub fn get_mut(&mut self, key: Key) -> Option<&mut M> {
        let place = self.place_of(key)?;
        self.slots[place].model.as_mut()
    }

    /// How many members there are.
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The members with their keys, by place.
    pub fn iter(&self) -> impl Iterator<Item = (Key, &M)> {
        let each = self.slots.iter().zip(0..).filter_map(|(slot, place)| {
            Some((Key { number: slot.number, place, pool: self.id }, slot.model.as_ref()?))
        });
        // Spares a scan of the free places at the end.
        each.take(self.len())
    }

    /// The members' keys, by place.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.iter().map(|(key, _)| key)
    }

    #[inline]
    pub(crate) fn place_of(&self, key: Key) -> Option<usize> {
        let slot = self.slots.get(key.place as usize)?;
        (slot.number == key.number && self.may_have_given(key)).then_some(key.place as usize)
    }

    /// Whether `key` is this pool's, as far as that can be known.
    #[inline]
    pub(crate) fn may_have_given(&self, key: Key) -> bool {
        self.id.may_be(key.pool)
    }

    #[inline]
    pub(crate) fn key_at(&self, place: usize) -> Key {
        Key { number: self.slots[place].number, place: place as u32, pool: self.id }
    }

    fn change(&mut self, place: u32) -> &mut PoolSlot<M> {
        let slot = &mut self.slots[place as usize];
        if !core::mem::replace(&mut slot.is_changed, true) {
            self.changed.push(place);
        }
        slot
    }

    fn grow_to(&mut self, places: usize) {
        let before = self.slots.len();
        let places = places.min(MAX_MEMBERS);
        self.slots.resize_with(places, PoolSlot::vacant);
        // All the room that the lists can need, so that only growth allocates.
        self.changed.reserve_exact(places - self.changed.len());
        self.free.reserve_exact(places - self.free.len());
        self.free.extend((before..places).map(|place| Reverse(place as u32)));
    }
}

impl<M: Clone> Clone for Pool<M> {
    fn clone(&self) -> Self {
        Self {
            slots: self.slots.clone(),
            changed: self.changed.clone(),
            free: self.free.clone(),
            inserted: self.inserted,
            id: self.id,
            // A cloned run takes the original's keys, even those that it has yet to give.
            needs_id: false,
        }
    }
}

impl<M: Explorable> Explorable for Pool<M> {
    fn describe(&self, state: &mut StateVector) {
        state.serial(Serial::Member, self.inserted);
        state.list(self.iter(), |member, state| member.describe(state));
    }
}

impl<M> Default for Pool<M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M> FromIterator<M> for Pool<M> {
    fn from_iter<I: IntoIterator<Item = M>>(models: I) -> Self {
        let mut pool = Self::new();
        models.into_iter().for_each(|model| _ = pool.insert(model));
        pool
    }
}

/// Panics if the member has gone.
impl<M> Index<Key> for Pool<M> {
    type Output = M;

    #[track_caller]
    fn index(&self, key: Key) -> &M {
        self.get(key).expect("the key names no member of the pool")
    }
}

impl<M> IndexMut<Key> for Pool<M> {
    #[track_caller]
    fn index_mut(&mut self, key: Key) -> &mut M {
        self.get_mut(key).expect("the key names no member of the pool")
    }
}

impl<M: fmt::Debug> fmt::Debug for Pool<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // `entries` would walk on after an error, with which a report cuts the text at every step.
        let was_written = &Cell::new(true);
        let members = self.iter().take_while(|_| was_written.take()).map(|(key, member)| {
            (key, fmt::from_fn(move |f| member.fmt(f).inspect(|()| was_written.set(true))))
        });
        f.debug_map().entries(members).finish()
    }
}

#[cfg(feature = "serde")]
mod stored {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Key, MAX_MEMBERS, Pool, Vec};

    #[derive(Serialize, Deserialize)]
    struct Stored<M> {
        inserted: u64,
        members: Vec<(Key, M)>,
    }

    impl<M: Serialize> Serialize for Pool<M> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            Stored { inserted: self.inserted, members: self.iter().collect() }.serialize(serializer)
        }
    }

    impl<'de, M: Deserialize<'de>> Deserialize<'de> for Pool<M> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let Stored { inserted, members } = Stored::<M>::deserialize(deserializer)?;
            let is_sound = |key: &Key| key.number < inserted && (key.place as usize) < MAX_MEMBERS;
            if !members.is_sorted_by(|(a, _), (b, _)| a.place < b.place)
                || !members.iter().all(|(key, _)| is_sound(key))
            {
                return Err(D::Error::custom("a pool's keys are not those of any pool"));
            }
            // Without an id it takes the keys that the saved pool gave.
            let mut pool = Self { inserted, needs_id: false, ..Self::new() };
            pool.grow_to(members.last().map_or(0, |(key, _)| key.place as usize + 1));
            for (key, model) in members {
                let slot = &mut pool.slots[key.place as usize];
                (slot.model, slot.number) = (Some(model), key.number);
            }
            pool.free.retain(|place| pool.slots[place.0 as usize].model.is_none());
            Ok(pool)
        }
    }
}
