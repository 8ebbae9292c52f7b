//! Equal units that processes seize and release.

use std::fmt;

use super::line::Line;
use super::roster::Roster;
use crate::base::{Explorable, Serial, StateVector, Statistic, Time};
use crate::modelling::process::data::Queue;
use crate::modelling::statistic_reads::note_read;
use crate::modelling::stats::TimeWeighted;

/// Equal units, such as beds or tellers, that processes `seize` and `release`.
///
/// It is a field of the struct that the processes share, and must stay in its place while they use it.
///
/// ```
/// # use devs_core::prelude::*;
/// use devs_core::process::{Processes, Resource, processes};
///
/// #[derive(Debug)]
/// struct Bank { teller: Resource }
///
/// #[processes]
/// #[inputs(door: ())]
/// impl Bank {
///     #[on(door)]
///     async fn customer(&mut self) {
///         seize(self.teller).await;
///         hold(4.0).await;
///     }
/// }
///
/// let mut sim = Simulator::parallel(Processes::new(Bank { teller: Resource::new(1) }))?;
/// sim.inject(|x| x.door.extend([(), ()]))?;
/// sim.run()?;
/// assert_eq!(sim.model().teller.line().waits().max(), 4.0);
/// # Ok::<(), devs_core::Error>(())
/// ```
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Resource<T = f64> {
    pub(crate) units: Units,
    pub(crate) line: Line,
    /// The holders, the least urgent first. It stays empty unless `can_preempt`.
    pub(crate) holders: Queue,
    pub(crate) can_preempt: bool,
    /// Whether it has been started, has units at some time, and never takes one from its holder.
    pub(crate) is_simple: bool,
    pub(crate) roster: Option<Roster<T>>,
    pub(crate) shift_end: ShiftEnd,
    /// Whether its model has started it.
    pub(crate) is_started: bool,
    pub(crate) preempted: u64,
    busy: TimeWeighted,
    capacity: TimeWeighted,
    broken: TimeWeighted,
}

/// The counts of a resource's units.
#[derive(Clone, Copy, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Units {
    pub capacity: usize,
    /// How many single units are out of order.
    pub broken: usize,
    /// How many breakdowns of the whole resource last.
    pub outages: usize,
    /// The capacity less what is out of order.
    pub in_service: usize,
    /// How many held units count against the capacity, which those in overtime do not.
    pub taken: usize,
    /// How often all holders have gone into overtime.
    pub shift: u32,
}

/// What those who hold units do when the capacity of a [`Resource`] is set anew.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[explore(crate = crate)]
pub enum ShiftEnd {
    /// They finish their work, and count against the new capacity until they have.
    #[default]
    Finish,
    /// They finish their work and go. The whole new shift is free at once.
    Overtime,
    /// They are pre-empted as far as they exceed the new capacity, and keep their places in the line.
    Preempt,
}

/// What a process does when the units that it has seized are taken from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[explore(crate = crate)]
pub enum Preemption {
    /// It asks for them again. Its `hold` stands still until it has them, and then goes on.
    #[default]
    Resume,
    /// It asks for them again, and its `hold` begins again when it has them.
    Restart,
    /// It gives them up, and its wait ends with an error. That wait must be `.interruptible()`.
    Interrupt,
    /// It gives them up, and ends where it waits.
    Cancel,
}

impl<T: Time> Resource<T> {
    /// A resource with this many units.
    pub fn new(capacity: usize) -> Self {
        Self {
            units: Units { capacity, in_service: capacity, ..Units::default() },
            line: Line::new(),
            holders: Queue::new(),
            can_preempt: false,
            is_simple: false,
            roster: None,
            shift_end: ShiftEnd::default(),
            is_started: false,
            preempted: 0,
            busy: TimeWeighted::default(),
            capacity: TimeWeighted::new(capacity as f64),
            broken: TimeWeighted::default(),
        }
    }

    /// A resource whose shifts each have a length and a number of units. The first begins when the model
    /// starts, and again after the last.
    ///
    /// # Panics
    ///
    /// If there is no shift, or a length is not positive.
    #[track_caller]
    pub fn roster(shifts: impl IntoIterator<Item = (T, usize)>) -> Self {
        let roster = Roster::new(shifts);
        let first = Self::new(roster.capacity());
        Self { roster: Some(roster), ..first }
    }

    /// Says what the busy do at the end of a shift, and at a `set_capacity`.
    #[must_use]
    pub fn at_shift_end(self, shift_end: ShiftEnd) -> Self {
        Self { shift_end, ..self }
    }

    /// How many units could be seized.
    #[inline]
    pub fn free(&self) -> usize {
        self.units.in_service.saturating_sub(self.units.taken)
    }

    /// How many units are held.
    #[inline]
    pub fn held(&self) -> usize {
        self.busy.level() as usize
    }

    /// Those who wait for it, with their statistics.
    #[inline]
    pub fn line(&self) -> &Line {
        &self.line
    }

    /// The number of held units over time.
    pub fn busy(&self) -> &TimeWeighted {
        &self.busy
    }

    /// The number of units that are out of order, over time.
    pub fn broken(&self) -> &TimeWeighted {
        &self.broken
    }

    /// The number of units over time, up to `now`, with those that are out of order.
    pub fn capacity_over_time(&self, now: T) -> TimeWeighted {
        let mut capacity = self.capacity.clone();
        if let Some(roster) = &self.roster {
            roster.clone().catch_up(&mut capacity, now);
        }
        capacity
    }

    /// The mean number of held units up to `now`, over the mean capacity. Work past the end of a shift
    /// can take it above 1.
    pub fn utilization(&self, now: T) -> f64 {
        self.busy.mean(now) / self.capacity_over_time(now).mean(now)
    }

    /// How often a holder has lost its units: to a more urgent one, a breakdown or the end of a shift.
    pub fn preempted(&self) -> u64 {
        note_read();
        self.preempted
    }

    /// The most units that it has, unless a process sets its capacity.
    pub(crate) fn largest_capacity(&self) -> usize {
        self.roster.as_ref().map_or(self.units.capacity, |roster| roster.largest)
    }

    #[inline]
    pub(crate) fn take(&mut self, units: usize, now: T) {
        self.units.taken += units;
        self.busy.set(now, self.busy.level() + units as f64);
    }

    /// Takes back units that were seized in `shift`.
    #[inline]
    pub(crate) fn take_back(&mut self, units: usize, shift: u32, now: T) {
        if shift == self.units.shift {
            let left = self.units.taken.checked_sub(units);
            self.units.taken =
                left.expect("a resource was replaced or moved while a process held it");
        }
        self.busy.set(now, self.busy.level() - units as f64);
    }

    /// Follows a change of the capacity, or of what is out of order.
    pub(crate) fn recount(&mut self, now: T) {
        let Units { capacity, broken, outages, .. } = self.units;
        let broken = if outages > 0 { capacity } else { broken.min(capacity) };
        self.units.in_service = capacity - broken;
        self.capacity.set(now, capacity as f64);
        self.broken.set(now, broken as f64);
    }

    pub(crate) fn discard(&mut self, now: T) {
        self.line.discard(now);
        self.preempted = 0;
        for level in [&mut self.busy, &mut self.capacity, &mut self.broken] {
            level.__discard_exactly_at(now.into());
        }
    }
}

impl<T: Time> fmt::Debug for Resource<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Resource")
            .field("held", &self.held())
            .field("free", &self.free())
            .field("waiting", &self.line.waiting())
            .finish()
    }
}

/// The scheduler describes the queues, since only it knows which entries are still meant.
impl<T: Time> Explorable for Resource<T> {
    fn describe(&self, state: &mut StateVector) {
        let Units { capacity, broken, outages, in_service, taken, shift } = self.units;
        (capacity, broken, outages, in_service, taken).describe(state);
        state.serial(Serial::Shift, shift.into());
        (&self.line, &self.roster, self.shift_end, self.is_started).describe(state);
        (&self.busy, &self.capacity, &self.broken).describe(state);
        state.statistic(|state| self.preempted.describe(state));
    }
}
