//! What the scheduler keeps.

use std::collections::VecDeque;
use std::vec::Vec;
use std::{fmt, format};

use super::table::{TICKET_STEP, Table};
use crate::base::{Cause, Error, ErrorKind, Time};
use crate::modelling::process::data::{
    Entry, EventList, Fifo, Place, ProcessId, Queue, Slab, Timers,
};
use crate::modelling::process::facilities::Line;

/// The processes of one model, whose frames are of type `F`, and all that is to happen to them.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Scheduler<F, T: Time> {
    pub(crate) now: T,
    pub(crate) table: Table<F>,
    /// The last ticket that was given out.
    pub(super) tickets: u64,
    pub(super) timers: Timers,
    /// Whether no wait so far has had a time limit or a condition or been given up, nothing has been done to
    /// a process, and there is no roster. No entry for a timer or a resource is then cancelled.
    pub(super) is_plain: bool,
    /// The end of the shift of each resource that has a roster.
    pub(super) shifts: EventList<Place, T>,
    /// What has been done to processes. They learn of it before anything else happens.
    pub(super) news: VecDeque<(ProcessId, Wake)>,
    pub(super) tasks: Fifo<Task>,
    /// Those who wait for a condition, in the order in which they began.
    pub(super) conditions: Vec<Entry>,
    /// A queue for each process whose end is waited for.
    pub(super) joiners: Slab<Queue>,
    /// Which of those is for the process in each slot. Most models never fill this in.
    pub(super) joiners_of: Vec<Option<u32>>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) running: Running,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) fault: Option<Error>,
}

/// Something to do in this instant.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Task {
    /// The process in this slot has yet to run.
    Start(u32),
    /// Those in this slot and that many after it. So a million that start together take little room.
    StartMany(u32, u32),
    /// There is news, or a fault.
    News,
    /// The process that this one waits for has ended.
    Join(ProcessId),
    /// The first in this line may be able to go on.
    Serve(Place),
    ServeGetter(Place),
    ServePutter(Place),
}

/// Why a process runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Wake {
    /// It has only just come to its wait.
    #[default]
    Begun,
    /// What it waits for may have changed.
    Retry,
    /// It is the first in the line of a resource.
    Turn,
    /// The store at `Running::offering` has new items for it to see.
    Offered,
    HoldOver,
    /// The `after` at `Running::index` has run out.
    After,
    /// It has lost units, and will go on with its hold when it has them back.
    Suspended,
    /// It has lost units, and will begin its hold again when it has them back.
    Reset,
    Regained,
    TimedOut,
    Interrupted,
    Preempted,
    Cancelled,
}

/// The process that runs. None does between transitions, so this is not stored.
#[derive(Clone, Debug, Default)]
pub(crate) struct Running {
    pub slot: u32,
    pub wake: Wake,
    pub(super) offering: Option<Place>,
    /// The index of a wait.
    pub(super) index: u8,
    /// A reference, which is one word to store where a `&str` is two.
    pub(super) name: Option<&'static &'static str>,
    /// The first ticket of this transition.
    pub(super) first_ticket: u64,
    /// No transition can have given out too many tickets before this one.
    pub(super) check_at: u64,
    /// The last ticket when the latest pass over the conditions began. If there is a later one, a process
    /// has gone on since.
    pub(super) ticket_at_pass: u64,
    /// How many of the conditions that pass has tested, unless it is over.
    pub(super) tested: Option<usize>,
    /// Room for the holders that a request looks at, kept for its capacity.
    pub(super) victims: Vec<Entry>,
}

impl<F, T: Time> Scheduler<F, T> {
    pub(crate) fn new() -> Self {
        Self {
            now: T::ZERO,
            table: Table::new(),
            tickets: 0,
            timers: Timers::new(),
            is_plain: true,
            shifts: EventList::new(),
            news: VecDeque::new(),
            tasks: Fifo::new(),
            conditions: Vec::new(),
            joiners: Slab::new(),
            joiners_of: Vec::new(),
            running: Running::default(),
            fault: None,
        }
    }

    /// The simulated time.
    #[inline]
    pub fn now(&self) -> T {
        self.now
    }

    /// The slot of the running process. The most used functions take it as an argument, since the optimizer
    /// would otherwise load it for each.
    #[inline]
    pub fn slot(&self) -> u32 {
        self.running.slot
    }

    /// Tells which kind of process runs, for the case of a fault.
    #[inline]
    pub fn name_process(&mut self, name: &'static &'static str) {
        self.running.name = Some(name);
    }

    #[inline]
    pub(super) fn new_ticket(&mut self) -> u64 {
        self.tickets += TICKET_STEP;
        self.tickets
    }

    /// An entry for the wait with this index, among those that the running process has just begun.
    #[inline]
    pub(super) fn entry(&self, key: i64, index: u8) -> Entry {
        Entry { key, order: self.tickets | u64::from(index), owner: self.running.slot }
    }

    /// Has `line` looked at, if anyone waits in it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn notify(&mut self, line: &mut Line, task: Task) {
        if line.waiting() > 0 && !line.is_notified {
            line.is_notified = true;
            self.tasks.push_back(task);
        }
    }

    /// Has a process learn what has been done to it, before anything else happens.
    pub(super) fn tell(&mut self, id: ProcessId, wake: Wake) {
        self.is_plain = false;
        self.news.push_back((id, wake));
        self.tasks.push_front(Task::News);
    }

    /// Ends the run, since the running process `does` what it must not. It runs on to its next wait.
    #[cold]
    #[inline(never)]
    pub(super) fn refuse(&mut self, kind: ErrorKind, does: fmt::Arguments<'_>) {
        let name = self.running.name.unwrap_or(&"");
        let number = self.table[self.running.slot].number;
        self.fail(kind, format_args!("the process `{name}#{number}` {does}"));
    }

    #[cold]
    pub(super) fn fail(&mut self, kind: ErrorKind, message: fmt::Arguments<'_>) {
        let cause = Cause::Stated { kind, message: format!("{message}") };
        self.fault.get_or_insert(Error::new(cause));
        self.tasks.push_front(Task::News);
    }
}
