//! Units that processes hold: how they are given back, taken away and regained.

use super::state::{Scheduler, Task, Wake};
use super::table::{Holding, LOST, one_unit_of};
use crate::base::{ErrorKind, Time};
use crate::modelling::process::data::{Entry, NONE, Place};
use crate::modelling::process::facilities::{PlaceInfo, Preemption, Resource, Resources};

/// Where in the line a holder waits after it has lost its units.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Return {
    /// Behind its equals, as if it asked anew.
    Anew,
    /// Where its first request stood.
    ToItsPlace,
}

impl<F, T: Time> Scheduler<F, T> {
    /// Gives back that many units of a resource, or else all that the process holds of it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn release<R: Resources<Time = T>>(
        &mut self,
        slot: u32,
        shared: &mut R,
        place: Place,
        units: Option<usize>,
    ) {
        let holdings = &mut self.table[slot].holdings;
        if *holdings != one_unit_of(place) || units.is_some_and(|units| units != 1) {
            return self.release_from_list(shared, place, units);
        }
        *holdings = NONE;
        let resource = shared.__resource_mut(place);
        resource.take_back(1, resource.units.shift, self.now);
        self.notify_resource(resource, place);
    }

    #[cold]
    #[inline(never)]
    fn release_from_list<R: Resources<Time = T>>(
        &mut self,
        shared: &mut R,
        place: Place,
        units: Option<usize>,
    ) {
        let mut released = 0;
        let mut slot = self.table.list_holdings(self.running.slot);
        while slot != NONE && units != Some(released) {
            let holding = self.table.holdings[slot];
            if holding.place == place {
                let most = units
                    .map_or(u32::MAX, |units| (units - released).try_into().unwrap_or(u32::MAX));
                released += self.give_back(shared, slot, most) as usize;
            }
            slot = holding.next;
        }
        if units.map_or(released == 0, |units| released < units) {
            self.refuse_release::<R>(place, units, released);
        }
    }

    #[cold]
    #[inline(never)]
    fn refuse_release<R: Resources>(&mut self, place: Place, units: Option<usize>, held: usize) {
        let name = PlaceInfo::name_of::<R>(place);
        let kind = ErrorKind::InvalidRequest;
        match units {
            Some(units) => {
                self.refuse(kind, format_args!("releases {units} of `{name}`, but holds {held}"))
            }
            None => self.refuse(kind, format_args!("releases `{name}`, but holds none of it")),
        }
    }

    /// Gives back up to `most` units of a holding, and returns how many.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn give_back<R: Resources<Time = T>>(
        &mut self,
        shared: &mut R,
        slot: u32,
        most: u32,
    ) -> u32 {
        let holding = self.table.holdings[slot];
        let resource = shared.__resource_mut(holding.place);
        let units = holding.units.min(most);
        if units < holding.units {
            self.table.holdings[slot].units -= units;
        } else {
            self.table.remove_holding(slot);
        }
        if !holding.is_lost {
            resource.take_back(units as usize, holding.shift, self.now);
        } else if units == holding.units {
            self.table.lost -= 1;
            resource.line.count_departure(self.now);
        }
        self.notify_resource(resource, holding.place);
        units
    }

    /// Has the line of a resource looked at, if that could help its first.
    #[inline]
    pub(super) fn notify_resource(&mut self, resource: &mut Resource<T>, place: Place) {
        if resource.free() > 0 || resource.can_preempt {
            self.notify(&mut resource.line, Task::Serve(place));
        }
    }

    /// Takes the units of the holding in `slot` from its resource.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn occupy(&mut self, resource: &mut Resource<T>, slot: u32) {
        let holding = &mut self.table.holdings[slot];
        holding.shift = resource.units.shift;
        resource.take(holding.units as usize, self.now);
        if resource.can_preempt {
            self.list_holder(resource, slot);
        }
    }

    #[inline(never)]
    fn list_holder(&self, resource: &mut Resource<T>, slot: u32) {
        let entry = self.table.holdings[slot].as_holder(slot);
        resource.holders.push(entry, |entry| self.table.is_holder(entry));
    }

    /// Takes the units of the holding in `slot` away, which has been taken off the list of holders.
    pub(super) fn evict(&mut self, resource: &mut Resource<T>, slot: u32, where_to: Return) {
        let Holding { units, process, shift, preemption, .. } = self.table.holdings[slot];
        resource.take_back(units as usize, shift, self.now);
        resource.preempted += 1;
        let wake = match preemption {
            Preemption::Resume => Wake::Suspended,
            Preemption::Restart => Wake::Reset,
            Preemption::Interrupt => Wake::Preempted,
            Preemption::Cancel => Wake::Cancelled,
        };
        self.tell(self.table.id(process), wake);
        if matches!(preemption, Preemption::Interrupt | Preemption::Cancel) {
            return self.table.remove_holding(slot);
        }

        if where_to == Return::Anew {
            self.table.holdings[slot].ticket = self.new_ticket();
        }
        self.table.lost += 1;
        let holding = &mut self.table.holdings[slot];
        holding.is_lost = true;
        let entry = Entry { key: holding.key, order: holding.ticket, owner: slot | LOST };
        resource.line.queue.push(entry, |entry| self.table.is_request(entry));
        resource.line.count_arrival(self.now);
    }

    /// Gives a lost holding its units back if they are free. It is the first in the line.
    #[inline(never)]
    pub(super) fn regain(&mut self, resource: &mut Resource<T>, slot: u32) {
        let Holding { place, units, process, .. } = self.table.holdings[slot];
        if resource.free() < units as usize {
            return;
        }
        resource.line.queue.remove_first();
        resource.line.count_departure(self.now);
        self.table.lost -= 1;
        self.table.holdings[slot].is_lost = false;
        self.occupy(resource, slot);
        self.tell(self.table.id(process), Wake::Regained);
        self.notify_resource(resource, place);
    }
}
