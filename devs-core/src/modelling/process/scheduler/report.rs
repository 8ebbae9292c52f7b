//! Who waits for what, and who holds it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

use super::state::Scheduler;
use super::table::LOST;
use crate::base::Time;
use crate::event::Activity;
use crate::modelling::process::data::{Frame, Place, Position, ProcessId};
use crate::modelling::process::facilities::{PlaceInfo, Resources};

/// How many holders of one resource a sentence names.
const MOST_NAMED: usize = 8;

/// With more processes at once, listing them at each transition would cost too much.
const MOST_FOLLOWED: usize = 1000;

/// A process that waits without a time limit. As text it says for what, and who holds that.
#[derive(Clone, Debug)]
pub struct Stuck {
    who: Named,
    wait: &'static str,
    causes: Vec<Obstacle>,
}

#[derive(Clone, Copy, Debug)]
struct Named {
    id: ProcessId,
    process: &'static str,
}

#[derive(Clone, Debug)]
enum Obstacle {
    /// All who wait for a resource share the list of its holders.
    Resource {
        name: String,
        holders: Arc<[Named]>,
    },
    Process(Named),
}

impl Stuck {
    /// The process.
    pub fn id(&self) -> ProcessId {
        self.who.id
    }

    /// The name of its `async fn`.
    pub fn process(&self) -> &str {
        self.who.process
    }

    /// The source of its wait.
    pub fn wait(&self) -> &str {
        self.wait
    }

    /// The processes that hold what it waits for, or whose end it waits for.
    pub fn behind(&self) -> impl Iterator<Item = ProcessId> {
        let named = self.causes.iter().flat_map(|cause| match cause {
            Obstacle::Resource { holders, .. } => holders,
            Obstacle::Process(process) => std::slice::from_ref(process),
        });
        named.map(|named| named.id)
    }
}

impl<F: Frame, T: Time> Scheduler<F, T> {
    pub(crate) fn stuck<R: Resources<Time = T>>(&self, shared: &R) -> Vec<Stuck> {
        let timers = self
            .timers
            .iter()
            .filter(|&entry| self.table.is_waiting(entry) && T::from_key(entry.key) < T::INFINITY);
        let with_timer: BTreeSet<u32> = timers.map(|entry| entry.owner).collect();
        let mut obstacles = self.obstacles(shared);
        let mut stuck = Vec::new();
        for (slot, process) in self.table.slots() {
            if let Some(Position { wait: Some(wait), .. }) = process.frame.as_ref().map(F::position)
                && !with_timer.contains(&slot)
            {
                let causes = obstacles.remove(&slot).unwrap_or_default();
                stuck.push(Stuck { who: self.named(slot), wait, causes });
            }
        }
        stuck.sort_by_key(|stuck| stuck.who.id);
        stuck
    }

    /// What each process does, in the order of their start, unless there have been too many at once.
    pub(crate) fn activities<R: Resources<Time = T>>(&self, shared: &R) -> Option<Vec<Activity>> {
        if self.table.slots().len() > MOST_FOLLOWED {
            return None;
        }
        let mut by_slot = BTreeMap::new();
        for (slot, process) in self.table.slots() {
            if let Some(Position { process: name, wait: Some(wait), .. }) =
                process.frame.as_ref().map(F::position)
            {
                let (number, holds, wants) = (process.number, Vec::new(), Vec::new());
                by_slot.insert(
                    slot,
                    Activity { number, process: (*name).into(), wait: wait.into(), holds, wants },
                );
            }
        }
        for (slot, place) in self.holdings() {
            by_slot
                .entry(slot)
                .and_modify(|activity| activity.holds.push(PlaceInfo::name_of::<R>(place)));
        }
        for place in PlaceInfo::each(shared) {
            for slot in self.line_of(shared, place) {
                by_slot
                    .entry(slot)
                    .and_modify(|activity| activity.wants.push(PlaceInfo::name_of::<R>(place)));
            }
        }
        let mut activities = Vec::from_iter(by_slot.into_values());
        activities.sort_by_key(|activity| activity.number);
        Some(activities)
    }

    /// The slots of those who wait for a resource.
    fn line_of<R: Resources<Time = T>>(
        &self,
        shared: &R,
        place: Place,
    ) -> impl Iterator<Item = u32> {
        let requests = shared
            .__resource(place)
            .line
            .queue
            .iter()
            .filter(|&entry| self.table.is_request(entry));
        requests.map(|entry| {
            if entry.owner & LOST != 0 {
                self.table.holdings[entry.owner & !LOST].process
            } else {
                entry.owner
            }
        })
    }

    /// The slot of each holder, with what it holds.
    fn holdings(&self) -> impl Iterator<Item = (u32, Place)> {
        let holdings = self.table.holdings.iter().map(|(_, holding)| holding);
        let listed = holdings
            .filter(|holding| holding.ticket != 0 && !holding.is_lost)
            .map(|holding| (holding.process, holding.place));
        listed.chain(
            self.table.slots().filter_map(|(slot, process)| Some((slot, process.one_unit()?))),
        )
    }

    /// The resources and processes that the process in each slot waits for.
    fn obstacles<R: Resources<Time = T>>(&self, shared: &R) -> BTreeMap<u32, Vec<Obstacle>> {
        let mut obstacles: BTreeMap<u32, Vec<Obstacle>> = BTreeMap::new();
        let mut holders = self.holders();
        for place in PlaceInfo::all(shared) {
            let holders = holders.remove(&place).unwrap_or_default().into_values().collect();
            let obstacle = Obstacle::Resource { name: PlaceInfo::name_of::<R>(place), holders };
            for slot in self.line_of(shared, place) {
                obstacles.entry(slot).or_default().push(obstacle.clone());
            }
        }
        for (slot, joiners) in (0..).zip(&self.joiners_of) {
            let entries = joiners.iter().flat_map(|&joiners| self.joiners[joiners].iter());
            for entry in entries.filter(|&entry| self.table.is_waiting(entry)) {
                obstacles.entry(entry.owner).or_default().push(Obstacle::Process(self.named(slot)));
            }
        }
        obstacles
    }

    /// The holders of each resource, in the order of their start.
    fn holders(&self) -> BTreeMap<Place, BTreeMap<ProcessId, Named>> {
        let mut holders: BTreeMap<Place, BTreeMap<ProcessId, Named>> = BTreeMap::new();
        for (slot, place) in self.holdings() {
            let holder = self.named(slot);
            holders.entry(place).or_default().insert(holder.id, holder);
        }
        holders
    }

    fn named(&self, slot: u32) -> Named {
        let process = &self.table[slot];
        let name = process.frame.as_ref().map_or("", |frame| frame.position().process);
        Named { id: self.table.id(slot), process: name }
    }
}

impl fmt::Display for Stuck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} waits at `{}`", self.who, self.wait)?;
        self.causes.iter().try_for_each(|cause| write!(f, "; {cause}"))
    }
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#{}", self.process, self.id.number)
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, holders) = match self {
            Self::Process(process) => return write!(f, "{process} has not ended"),
            Self::Resource { name, holders } => (name, holders),
        };
        let Some((first, others)) = holders.split_first() else {
            return write!(f, "nobody holds `{name}`, but too few of its units are in service");
        };
        write!(f, "`{name}` is held by {first}")?;
        others.iter().take(MOST_NAMED - 1).try_for_each(|holder| write!(f, ", {holder}"))?;
        if holders.len() > MOST_NAMED {
            write!(f, " and {} more", holders.len() - MOST_NAMED)?;
        }
        Ok(())
    }
}
