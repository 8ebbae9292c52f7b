//! The wait for resources.

use std::mem;

use super::holdings::Return;
use super::state::{Scheduler, Task, Wake};
use super::table::{Holding, TICKET_STEP, one_unit_of};
use crate::base::{ErrorKind, Time};
use crate::modelling::process::data::{Entry, NONE, Place};
use crate::modelling::process::facilities::{PlaceInfo, Preemption, Resource, Resources};

/// What a request asks of one resource.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Claim {
    place: Place,
    units: u32,
}

impl Claim {
    /// More units than a `u32` counts become 0, which `begin_seize` refuses.
    #[inline]
    pub fn new(place: Place, units: usize) -> Self {
        Self { place, units: units.try_into().unwrap_or(0) }
    }
}

/// What a request says about pre-emption.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Terms {
    /// Whether it may take units from others.
    pub preempts: bool,
    /// What it does when its own are taken.
    pub if_preempted: Preemption,
}

impl<F, T: Time> Scheduler<F, T> {
    /// Begins the `seize` with this index. Its entry goes into the line of the first resource.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn begin_seize<R: Resources<Time = T>>(
        &mut self,
        shared: &mut R,
        index: u8,
        claims: &[Claim],
        key: i64,
    ) {
        for (position, claim) in claims.iter().enumerate() {
            let resource = shared.__resource_mut(claim.place);
            if !(claim.units == 1 && resource.is_simple) {
                self.examine::<R>(resource, *claim);
            }
            if claims[..position].iter().any(|earlier| earlier.place == claim.place) {
                let name = PlaceInfo::name_of::<R>(claim.place);
                let does =
                    format_args!("names `{name}` twice in one request; ask for the sum once");
                self.refuse(ErrorKind::InvalidRequest, does);
            }
            resource.line.count_arrival(self.now);
        }
        let line = &mut shared.__resource_mut(claims[0].place).line;
        line.queue.push(self.entry(key, index), |entry| self.table.is_request(entry));
    }

    /// Starts a resource that was added during the run, and refuses a claim that can never be met.
    #[cold]
    #[inline(never)]
    fn examine<R: Resources>(&mut self, resource: &mut Resource<T>, Claim { place, units }: Claim) {
        self.start_resource::<R>(resource, place);
        let most = resource.largest_capacity();
        if units == 0 {
            let name = PlaceInfo::name_of::<R>(place);
            let does = format_args!("asks for no unit of `{name}`, or for 2³² or more");
            self.refuse(ErrorKind::InvalidRequest, does);
        } else if units as usize > most && !PlaceInfo::of::<R>(place).is_resized {
            let name = PlaceInfo::name_of::<R>(place);
            let does =
                format_args!("asks for {units} of `{name}`, which never has more than {most}");
            self.refuse(ErrorKind::InvalidRequest, does);
        }
    }

    /// The attempt of a `seize` that began at `since`. It has an index if it is in a `first`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn seize<R: Resources<Time = T>>(
        &mut self,
        slot: u32,
        shared: &mut R,
        index: Option<u8>,
        claims: &[Claim],
        terms: Terms,
        since: T,
    ) -> bool {
        if let [claim] = *claims
            && !terms.preempts
        {
            let resource = shared.__resource_mut(claim.place);
            if resource.free() < claim.units as usize {
                return false;
            }
            if index.is_none()
                && claim.units == 1
                && self.seize_one_unit(slot, resource, claim.place, since)
            {
                return true;
            }
        }
        self.seize_into_list(shared, index.unwrap_or(0), claims, terms, since)
    }

    /// Meets the usual request, which is for one free unit and nothing else, if that is quickly done.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn seize_one_unit(
        &mut self,
        slot: u32,
        resource: &mut Resource<T>,
        place: Place,
        since: T,
    ) -> bool {
        let holdings = &mut self.table[slot].holdings;
        if !resource.is_simple || *holdings != NONE {
            return false;
        }
        if self.running.wake == Wake::Turn {
            resource.line.queue.remove_first();
        } else if resource.line.waiting() == 1 {
            resource.line.queue.clear();
        } else {
            return false;
        }
        *holdings = one_unit_of(place);
        resource.take(1, self.now);
        resource.line.count_served(since, self.now);
        if resource.free() > 0 {
            self.notify(&mut resource.line, Task::Serve(place));
        }
        true
    }

    #[cold]
    #[inline(never)]
    fn seize_into_list<R: Resources<Time = T>>(
        &mut self,
        shared: &mut R,
        index: u8,
        claims: &[Claim],
        terms: Terms,
        since: T,
    ) -> bool {
        let Some((home, entry)) = self.turn(shared, index, claims) else { return false };
        if !self.can_take(shared.__resource_mut(home.place), home, entry, terms) {
            return false;
        }
        shared.__resource_mut(home.place).line.queue.remove_first();
        if claims.len() > 1 && self.moves_to_another_line(shared, claims, home, entry, terms) {
            self.notify_resource(shared.__resource_mut(home.place), home.place);
            return false;
        }
        for &claim in claims {
            self.take(shared.__resource_mut(claim.place), claim, entry, terms, since);
        }
        true
    }

    /// Gives up a `seize`.
    pub fn leave_seize<R: Resources<Time = T>>(&mut self, shared: &mut R, claims: &[Claim]) {
        self.is_plain = false;
        for claim in claims {
            let resource = shared.__resource_mut(claim.place);
            resource.line.count_giving_up(self.now);
            self.notify_resource(resource, claim.place);
        }
    }

    /// The claim in whose line the request is first, and its entry there.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn turn<R: Resources<Time = T>>(
        &self,
        shared: &mut R,
        index: u8,
        claims: &[Claim],
    ) -> Option<(Claim, Entry)> {
        for &claim in claims {
            let queue = &mut shared.__resource_mut(claim.place).line.queue;
            if let Some(first) = queue.first(|entry| self.table.is_request(entry))
                && first.owner == self.running.slot
                && first.order % TICKET_STEP == u64::from(index)
            {
                return Some((claim, first));
            }
        }
        None
    }

    /// Puts `entry` into the line of another resource of the request, if it must wait for one.
    fn moves_to_another_line<R: Resources<Time = T>>(
        &mut self,
        shared: &mut R,
        claims: &[Claim],
        home: Claim,
        entry: Entry,
        terms: Terms,
    ) -> bool {
        for &claim in claims.iter().filter(|claim| claim.place != home.place) {
            let resource = shared.__resource_mut(claim.place);
            let first = resource.line.queue.first(|entry| self.table.is_request(entry));
            let is_behind = first.is_some_and(|first| first.precedes(entry));
            if is_behind || !self.can_take(resource, claim, entry, terms) {
                resource.line.queue.push(entry, |entry| self.table.is_request(entry));
                return true;
            }
        }
        false
    }

    #[inline]
    fn can_take(
        &mut self,
        resource: &mut Resource<T>,
        claim: Claim,
        entry: Entry,
        terms: Terms,
    ) -> bool {
        resource.free() >= claim.units as usize
            || terms.preempts && self.make_room(resource, claim, entry, Deed::Count)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take(
        &mut self,
        resource: &mut Resource<T>,
        claim: Claim,
        entry: Entry,
        terms: Terms,
        since: T,
    ) {
        if terms.preempts && resource.free() < claim.units as usize {
            self.make_room(resource, claim, entry, Deed::Evict);
        }
        let next = self.table.list_holdings(self.running.slot);
        let slot = self.table.holdings.insert(Holding {
            place: claim.place,
            units: claim.units,
            process: self.running.slot,
            next,
            key: entry.key,
            ticket: entry.order,
            shift: 0,
            preemption: terms.if_preempted,
            is_lost: false,
        });
        self.table[self.running.slot].holdings = slot;
        self.occupy(resource, slot);
        resource.line.count_served(since, self.now);
        self.notify_resource(resource, claim.place);
    }

    /// Whether the holders that are less urgent than `request` have the units that `claim` lacks.
    #[inline(never)]
    fn make_room(
        &mut self,
        resource: &mut Resource<T>,
        claim: Claim,
        request: Entry,
        deed: Deed,
    ) -> bool {
        let mut lacking =
            (resource.units.taken + claim.units as usize).saturating_sub(resource.units.in_service);
        let mut seen = mem::take(&mut self.running.victims);
        while lacking > 0
            && let Some(holder) = resource.holders.first(|entry| self.table.is_holder(entry))
            && self.table.holdings[holder.owner].key > request.key
        {
            resource.holders.remove_first();
            let Holding { process, units, .. } = self.table.holdings[holder.owner];
            let is_own = process == self.running.slot;
            if !is_own {
                lacking = lacking.saturating_sub(units as usize);
            }
            if is_own || deed == Deed::Count {
                seen.push(holder);
            } else {
                self.evict(resource, holder.owner, Return::Anew);
            }
        }
        for holder in seen.drain(..) {
            resource.holders.push(holder, |entry| self.table.is_holder(entry));
        }
        self.running.victims = seen;
        lacking == 0
    }
}

/// What becomes of the holders that could make room. A request evicts none unless it can be met whole.
#[derive(Clone, Copy, PartialEq)]
enum Deed {
    Count,
    Evict,
}
