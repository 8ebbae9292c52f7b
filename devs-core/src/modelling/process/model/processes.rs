//! What the model of processes offers its users.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::vec::Vec;

use super::process_model::{ProcessModel, Processes};
use crate::base::{Explorable, StateVector, Time};
use crate::modelling::process::data::Frame;
use crate::modelling::process::facilities::PlaceInfo;
use crate::modelling::process::scheduler::{Scheduler, Stuck};

/// How many processes a trace shows in one state.
const MOST_SHOWN: usize = 100;

impl<S: ProcessModel> Processes<S> {
    /// The model whose `#[initial]` processes are about to run, in the order in which they are written.
    pub fn new(shared: S) -> Self {
        let mut scheduler = Scheduler::new();
        S::__start(&mut scheduler);
        Self { shared, scheduler, buffers: S::__Buffers::default(), places: 0, next: Time::ZERO }
    }

    /// Gives the shared struct back.
    pub fn into_inner(self) -> S {
        self.shared
    }

    /// How many processes have started and not ended.
    pub fn alive(&self) -> usize {
        self.scheduler.table.alive()
    }

    /// The processes that wait without a time limit, in the order of their start.
    ///
    /// When a run has ended by itself, these are all that are alive. Some may be idle by design, as a
    /// server that waits for an input is.
    pub fn stuck(&self) -> Vec<Stuck> {
        self.scheduler.stuck(&self.shared)
    }
}

impl<S: ProcessModel + Default> Default for Processes<S> {
    fn default() -> Self {
        Self::new(S::default())
    }
}

impl<S: ProcessModel> Deref for Processes<S> {
    type Target = S;

    #[inline]
    fn deref(&self) -> &S {
        &self.shared
    }
}

impl<S: ProcessModel> DerefMut for Processes<S> {
    #[inline]
    fn deref_mut(&mut self) -> &mut S {
        &mut self.shared
    }
}

impl<S: ProcessModel<__Frame: Clone, __Buffers: Clone> + Clone> Clone for Processes<S> {
    fn clone(&self) -> Self {
        Self {
            shared: self.shared.clone(),
            scheduler: self.scheduler.clone(),
            buffers: self.buffers.clone(),
            places: self.places,
            next: self.next,
        }
    }
}

impl<S: ProcessModel<__Frame: Explorable, __Buffers: Explorable> + Explorable> Explorable
    for Processes<S>
{
    fn describe(&self, state: &mut StateVector) {
        let Self { shared, scheduler, buffers, .. } = self;
        (shared, buffers).describe(state);
        scheduler.describe(state);
        for place in PlaceInfo::all(shared) {
            scheduler.describe_queues_of_resource(shared.__resource(place), state);
        }
        shared.__show_stocks(buffers, &mut |_, stock| {
            scheduler.describe_queues_of_stock(stock, state)
        });
    }
}

/// The shared struct, and then each process with its locals and its wait.
impl<S: ProcessModel> fmt::Debug for Processes<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let processes = self.scheduler.table.slots();
        let frames =
            processes.filter_map(|(_, process)| Some((process.number, process.frame.as_ref()?)));
        let mut shown: Vec<_> = frames.take(MOST_SHOWN).collect();
        shown.sort_by_key(|(number, _)| *number);

        write!(f, "{:?} with ", self.shared)?;
        let mut list = f.debug_list();
        for &(number, frame) in &shown {
            list.entry(&fmt::from_fn(|f| show(number, frame, f)));
        }
        if self.alive() > MOST_SHOWN {
            list.entry(&format_args!("and {} more", self.alive() - MOST_SHOWN));
        }
        list.finish()
    }
}

fn show(number: u32, frame: &impl Frame, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let position = frame.position();
    write!(f, "{}#{number}", position.process)?;
    let mut locals = f.debug_struct("");
    frame.locals(&mut locals);
    locals.finish()?;
    match position.wait {
        Some(wait) => write!(f, " at {wait}"),
        None => f.write_str(" at its start"),
    }
}
