//! The modeller's side of a distributed collection.

use core::fmt;
use core::ops::{Index, IndexMut};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::share::Share;
use crate::base::{Explorable, StateVector};

/// A collection of models that the workers of a [partitioned run](crate::partition) share out.
///
/// In arrows it is like a `Vec`, and the `partition` block of its coupled model names it. A member is made
/// when it is first needed, so each worker makes only its own. In a [`Simulator`](crate::Simulator) all
/// members are there, and a checkpoint holds them as it does a `Vec`.
#[derive(Clone)]
pub struct Distributed<M> {
    len: usize,
    share: Share,
    /// The members, once anyone has asked to change one. So a step need not ask whether they are made.
    members: Vec<M>,
    /// The members before that, once anyone has asked to read one.
    made: OnceLock<Vec<M>>,
    /// `None` once they are in `members`.
    make: Option<Arc<dyn Fn(usize) -> M + Send + Sync>>,
}

impl<M> Distributed<M> {
    /// `len` members, each of which `make` makes from its index. It may be called for an index more than
    /// once, and in any order, and must give the same member each time.
    pub fn new(len: usize, make: impl Fn(usize) -> M + Send + Sync + 'static) -> Self {
        Self {
            len,
            share: Share::whole(len),
            members: Vec::new(),
            made: OnceLock::new(),
            make: Some(Arc::new(make)),
        }
    }

    /// The number of members, on all workers together.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no member on any worker.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The member with this index, if there is one.
    pub fn get(&self, index: usize) -> Option<&M> {
        self.members().get(self.share.place(index)?)
    }

    /// The members, by index.
    pub fn iter(&self) -> core::slice::Iter<'_, M> {
        self.members().iter()
    }

    pub(crate) fn share(&self) -> &Share {
        &self.share
    }

    pub(super) fn members(&self) -> &[M] {
        match self.make.as_deref() {
            Some(make) => self.made.get_or_init(|| self.share.indices().map(make).collect()),
            None => &self.members,
        }
    }

    /// The member at this place of the share.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn at(&self, place: usize) -> &M {
        self.members.get(place).unwrap_or_else(|| self.just_made(place))
    }

    #[cold]
    fn just_made(&self, place: usize) -> &M {
        &self.members()[place]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn at_mut(&mut self, place: usize) -> &mut M {
        if place < self.members.len() {
            &mut self.members[place]
        } else {
            &mut self.make_for_good()[place]
        }
    }

    #[cold]
    fn make_for_good(&mut self) -> &mut [M] {
        self.members();
        self.make = None;
        if let Some(made) = self.made.take() {
            self.members = made;
        }
        &mut self.members
    }

    /// Puts the members that are made where clones can share them. Each worker then copies only its own.
    pub(crate) fn unmake(&mut self)
    where
        M: Clone + Send + 'static,
    {
        self.made.take();
        if self.make.is_some() {
            return;
        }
        // A member need not be `Sync`.
        let members = Mutex::new(core::mem::take(&mut self.members));
        let copy = move |index: usize| {
            members.lock().unwrap_or_else(PoisonError::into_inner)[index].clone()
        };
        self.make = Some(Arc::new(copy));
    }

    /// Makes the members of `share`, and forgets the others. None is made yet.
    pub(crate) fn restrict(&mut self, share: Share) {
        self.share = share;
        self.make_for_good();
    }
}

/// Members that are made already. Under MPI every process makes them all, so prefer [`Distributed::new`].
impl<M> From<Vec<M>> for Distributed<M> {
    fn from(members: Vec<M>) -> Self {
        let len = members.len();
        Self { len, share: Share::whole(len), members, made: OnceLock::new(), make: None }
    }
}

impl<M> FromIterator<M> for Distributed<M> {
    fn from_iter<I: IntoIterator<Item = M>>(members: I) -> Self {
        Vec::from_iter(members).into()
    }
}

impl<M> Index<usize> for Distributed<M> {
    type Output = M;

    #[track_caller]
    fn index(&self, index: usize) -> &M {
        self.at(self.share.place(index).expect("the collection has no member with this index"))
    }
}

impl<M> IndexMut<usize> for Distributed<M> {
    #[track_caller]
    fn index_mut(&mut self, index: usize) -> &mut M {
        let place = self.share.place(index).expect("the collection has no member with this index");
        self.at_mut(place)
    }
}

impl<'a, M> IntoIterator for &'a Distributed<M> {
    type Item = &'a M;
    type IntoIter = core::slice::Iter<'a, M>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<M: fmt::Debug> fmt::Debug for Distributed<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.members().fmt(f)
    }
}

impl<M: Explorable> Explorable for Distributed<M> {
    fn describe(&self, state: &mut StateVector) {
        self.members().describe(state);
    }
}

impl<M: Serialize> Serialize for Distributed<M> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.members().serialize(to)
    }
}

impl<'de, M: Deserialize<'de>> Deserialize<'de> for Distributed<M> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Vec::deserialize(from).map(Self::from)
    }
}
