//! What a coordinator keeps for one field, and how it drives it.

use crate::base::{Result, Segment, Time};
use crate::kernel::event_list::{Cursor, EventList, Storage};
use crate::kernel::traits::{Context, Initialization, StateVisitor};
use crate::ports::Ports;

/// When the members of a part are due. A lone model counts as member 0.
pub trait Schedule<T> {
    /// The earliest deadline.
    fn next(&self) -> T;

    fn is_imminent(&self, member: usize, now: T) -> bool;

    /// A cursor over the imminent members.
    fn imminent(&self, now: T) -> Cursor;

    fn next_imminent(&self, cursor: &mut Cursor, now: T) -> Option<usize>;

    /// The imminent member with the highest index.
    fn last_imminent(&self, now: T) -> Option<usize>;
}

impl<T: Time, R: Storage> Schedule<T> for EventList<T, R> {
    #[inline]
    fn next(&self) -> T {
        self.earliest()
    }

    fn is_imminent(&self, member: usize, now: T) -> bool {
        self.deadline(member).is_some_and(|deadline| deadline <= now)
    }

    #[inline]
    fn imminent(&self, now: T) -> Cursor {
        self.due(now)
    }

    #[inline]
    fn next_imminent(&self, cursor: &mut Cursor, now: T) -> Option<usize> {
        self.next_due(cursor, now)
    }

    fn last_imminent(&self, now: T) -> Option<usize> {
        self.last_due(now)
    }
}

/// The deadlines, inboxes and nodes of one field.
pub trait Part: Clone {
    type Field;
    type Time: Time;

    /// Whether it is known never to be due.
    const IS_PASSIVE: bool = false;

    fn new(field: &Self::Field, depth: usize) -> Self;

    fn start(
        &mut self,
        field: &mut Self::Field,
        name: &'static str,
        init: &mut Initialization<Self::Time>,
    ) -> Result<()>;

    fn segment(&self, name: &'static str, member: usize) -> Segment;

    /// What says which members are due.
    fn schedule(&self) -> &impl Schedule<Self::Time>;

    /// Whether a member may have been collected, or have input.
    fn is_active<K: Context>(&self, now: Self::Time) -> bool;

    /// Takes the transitions of the members that were collected or have input.
    fn transition<K: Context>(
        &mut self,
        field: &mut Self::Field,
        name: &'static str,
        now: Self::Time,
        cx: &mut K,
    ) -> Result<()>;

    /// Follows what a `structure` block has done to the field.
    #[inline]
    fn restructure<K: Context>(
        &mut self,
        _field: &mut Self::Field,
        _name: &'static str,
        _now: Self::Time,
        _cx: &mut K,
    ) -> Result<()> {
        Ok(())
    }

    /// Makes a lone model due no later than `time`, after a change from outside the run.
    #[cfg(feature = "partition")]
    fn bring_forward(&mut self, _time: Self::Time) {}

    /// What the members of a `Distributed` have done.
    #[cfg(feature = "partition")]
    fn activity(&self) -> Option<Activity> {
        None
    }

    fn discard_warm_up(&mut self, field: &mut Self::Field, now: Self::Time) -> Result<()>;

    /// Shows `member` to `visitor`, or every member.
    fn visit_states<S: StateVisitor<Self::Time> + ?Sized>(
        &self,
        field: &Self::Field,
        name: &'static str,
        member: Option<usize>,
        visitor: &mut S,
    ) -> Result<()>;
}

/// What a partitioned run asks of a collection.
#[cfg(feature = "partition")]
#[derive(Clone, Copy, Debug, Default)]
pub struct Activity {
    pub transitions: u64,
    /// The member whose λ or arrows are running, or have failed.
    pub collecting: Option<u32>,
    /// The member whose transition is running, or has failed.
    pub advancing: Option<u32>,
}

/// A part as the start of arrows.
pub trait Sender: Part {
    type Outputs: Ports;
    /// The part as the end of its own arrows.
    type Inboxes<'a>
    where
        Self: 'a;

    /// Whether any member is to be collected: an imminent one, or under Classic DEVS `selected`.
    #[inline]
    fn sends<K: Context>(&self, selected: Option<usize>, now: Self::Time) -> bool {
        !Self::IS_PASSIVE
            && if K::CLASSIC { selected.is_some() } else { self.schedule().next() <= now }
    }

    /// Runs λ of those members, of which there are some, and hands the outputs of each to `route`.
    fn collect<'a, K: Context>(
        &'a mut self,
        field: &Self::Field,
        name: &'static str,
        selected: Option<usize>,
        now: Self::Time,
        cx: &mut K,
        route: impl FnMut(usize, &mut Self::Outputs, &mut Self::Inboxes<'a>) -> Result<()>,
    ) -> Result<()>;
}
