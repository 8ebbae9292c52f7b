//! The processes that are alive, and what each holds.

use std::ops::{Index, IndexMut};
use std::vec::Vec;
use std::{iter, mem};

use crate::modelling::process::data::{Entry, NONE, Place, ProcessId, Slab};
use crate::modelling::process::facilities::Preemption;

/// Tickets rise by this much. The bits below tell the waits of a `first` apart in an entry's order.
pub(super) const TICKET_STEP: u64 = 8;

/// In the order of a timer: it is a time limit, which runs out after the holds of its instant have ended.
pub(super) const LIMIT: u64 = 1 << 63;

/// In the owner of an entry: this is the slot of a holding that was lost, and not of a process.
pub(super) const LOST: u32 = 1 << 31;

/// In the holdings of a process: this is the place of a resource, and not a slot. The process holds one
/// unit of that and nothing else, and nobody can take it away. This usual case needs no [`Holding`].
const ONE_UNIT: u32 = 1 << 31;

/// The ticket of a process that is in no queue.
pub(super) const NO_TICKET: u64 = 0;

/// The ticket in a vacant slot.
const ENDED: u64 = u64::MAX;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Table<F> {
    processes: Vec<Process<F>>,
    /// The first vacant slot. Each has the next in place of its holdings.
    vacant: u32,
    pub(super) holdings: Slab<Holding>,
    /// How many holdings are lost.
    pub(super) lost: u32,
    started: u32,
    ended: u32,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Process<F> {
    /// It is away while the process runs.
    pub frame: Option<F>,
    /// It counts the processes that started before it, and begins again after 2³².
    pub number: u32,
    /// That of its present wait.
    pub(super) ticket: u64,
    /// The first of a list, or `ONE_UNIT`.
    pub(super) holdings: u32,
}

/// Units of one resource that one `seize` has got.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Holding {
    pub place: Place,
    pub units: u32,
    pub process: u32,
    /// The same process's next.
    pub next: u32,
    /// The key of the request's priority.
    pub key: i64,
    /// That of the request, or 0 in a vacant slot.
    pub ticket: u64,
    /// The resource's shift when the units were taken.
    pub shift: u32,
    pub preemption: Preemption,
    /// Whether the units were taken away, and are waited for again.
    pub is_lost: bool,
}

impl<F> Table<F> {
    pub(super) const fn new() -> Self {
        let holdings = Slab::new();
        Self { processes: Vec::new(), vacant: NONE, holdings, lost: 0, started: 0, ended: 0 }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn add(&mut self, frame: F) -> ProcessId {
        let number = self.started;
        self.started = number.wrapping_add(1);
        let process = loop {
            match self.processes.get_mut(self.vacant as usize) {
                Some(process) => break process,
                None => self.add_slot(),
            }
        };
        let slot = self.vacant;
        self.vacant = process.holdings;
        process.number = number;
        process.ticket = NO_TICKET;
        process.holdings = NONE;
        process.keep(frame);
        ProcessId { number, slot }
    }

    #[cold]
    fn add_slot(&mut self) {
        self.vacant = self.processes.len() as u32;
        assert!(self.vacant < NONE, "there are 2³¹ processes, and no more can be held");
        self.processes.push(Process { frame: None, number: 0, ticket: ENDED, holdings: NONE });
    }

    /// Removes a process whose frame has been taken out, and lets its slot be used again.
    #[inline]
    pub(crate) fn remove(&mut self, slot: u32) {
        let process = &mut self.processes[slot as usize];
        process.ticket = ENDED;
        process.holdings = mem::replace(&mut self.vacant, slot);
        self.ended = self.ended.wrapping_add(1);
    }

    /// Ends a process, but leaves its slot to a later `remove`.
    pub(super) fn mark_ended(&mut self, slot: u32) {
        self[slot].frame = None;
        self[slot].ticket = ENDED;
    }

    pub(crate) fn alive(&self) -> usize {
        self.started.wrapping_sub(self.ended) as usize
    }

    /// Every slot, the vacant ones too. There are as many as there have been processes at once.
    pub(crate) fn slots(&self) -> impl ExactSizeIterator<Item = (u32, &Process<F>)> {
        (0..NONE).zip(&self.processes)
    }

    #[inline]
    pub(crate) fn id(&self, slot: u32) -> ProcessId {
        ProcessId { number: self[slot].number, slot }
    }

    /// The process, unless it has ended.
    #[inline]
    pub(super) fn get(&self, id: ProcessId) -> Option<&Process<F>> {
        let process = self.processes.get(id.slot as usize)?;
        (process.number == id.number && process.ticket != ENDED).then_some(process)
    }

    /// Whether the process is still at the wait that made `entry`.
    #[inline]
    pub(super) fn is_waiting(&self, entry: Entry) -> bool {
        self[entry.owner].ticket == entry.order & !LIMIT & !(TICKET_STEP - 1)
    }

    /// Whether an entry in the line of a resource is still meant.
    #[inline]
    pub(super) fn is_request(&self, entry: Entry) -> bool {
        if entry.owner & LOST == 0 {
            return self.is_waiting(entry);
        }
        let holding = &self.holdings[entry.owner & !LOST];
        holding.is_lost && holding.ticket == { entry.order }
    }

    /// Whether an entry among the holders of a resource is still meant.
    #[inline]
    pub(super) fn is_holder(&self, entry: Entry) -> bool {
        let holding = &self.holdings[entry.owner];
        !holding.is_lost && holding.ticket == !entry.order
    }

    /// Turns `ONE_UNIT` into a list, and gives the first slot of the process's list.
    pub(super) fn list_holdings(&mut self, process: u32) -> u32 {
        if let Some(place) = self[process].one_unit() {
            // The other fields matter only where units can be taken away.
            self[process].holdings = self.holdings.insert(Holding {
                place,
                units: 1,
                process,
                next: NONE,
                key: 0,
                ticket: TICKET_STEP,
                shift: 0,
                preemption: Preemption::Resume,
                is_lost: false,
            });
        }
        self[process].holdings
    }

    pub(super) fn holdings_of(&self, process: u32) -> impl Iterator<Item = &Holding> {
        let first = self.holdings.get(self[process].holdings);
        iter::successors(first, |holding| self.holdings.get(holding.next))
    }

    /// Whether the process waits for units that were taken from it.
    #[inline]
    pub(super) fn has_lost(&self, process: u32) -> bool {
        self.lost > 0 && self.is_among_losers(process)
    }

    #[cold]
    #[inline(never)]
    fn is_among_losers(&self, process: u32) -> bool {
        self.holdings_of(process).any(|holding| holding.is_lost)
    }

    /// Takes a holding out of its process's list, and frees its slot.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn remove_holding(&mut self, slot: u32) {
        let Holding { process, next, .. } = self.holdings[slot];
        let mut link = &mut self.processes[process as usize].holdings;
        while *link != slot {
            let earlier = *link;
            link = &mut self.holdings[earlier].next;
        }
        *link = next;
        self.holdings[slot].ticket = 0;
        self.holdings.free(slot);
    }
}

impl<F> Index<u32> for Table<F> {
    type Output = Process<F>;

    #[inline]
    fn index(&self, slot: u32) -> &Process<F> {
        &self.processes[slot as usize]
    }
}

impl<F> IndexMut<u32> for Table<F> {
    #[inline]
    fn index_mut(&mut self, slot: u32) -> &mut Process<F> {
        &mut self.processes[slot as usize]
    }
}

impl<F> Process<F> {
    /// Gives it a frame, when it has none.
    #[inline]
    pub(super) fn keep(&mut self, frame: F) {
        // This spares a test of whether there is one to drop.
        mem::forget(self.frame.replace(frame));
    }

    /// The resource of its `ONE_UNIT`.
    pub(super) fn one_unit(&self) -> Option<Place> {
        (self.holdings & ONE_UNIT != 0).then_some(Place(self.holdings & !ONE_UNIT))
    }
}

/// The holdings of a process that has `ONE_UNIT` of this resource.
#[inline]
pub(super) fn one_unit_of(place: Place) -> u32 {
    ONE_UNIT | place.0
}

impl Holding {
    /// Its entry among the holders, where the highest priority number and the latest request come first.
    pub(super) fn as_holder(&self, slot: u32) -> Entry {
        Entry { key: !self.key, order: !self.ticket, owner: slot }
    }
}
