//! Changes of a resource's capacity: by its roster, by a process, and by breakdowns.

use super::holdings::Return;
use super::state::Scheduler;
use crate::base::{ErrorKind, Time};
use crate::modelling::process::data::Place;
use crate::modelling::process::facilities::{PlaceInfo, Resource, Resources, ShiftEnd};

impl<F, T: Time> Scheduler<F, T> {
    /// Begins the statistics and the roster of a resource, unless that has been done.
    pub(crate) fn start_resource<R: Resources>(
        &mut self,
        resource: &mut Resource<T>,
        place: Place,
    ) {
        if resource.is_started {
            return;
        }
        resource.is_started = true;
        resource.can_preempt =
            PlaceInfo::of::<R>(place).is_preempted || resource.shift_end == ShiftEnd::Preempt;
        resource.is_simple = !resource.can_preempt
            && resource.shift_end == ShiftEnd::Finish
            && resource.largest_capacity() > 0;
        resource.discard(self.now);
        if let Some(roster) = &mut resource.roster {
            self.is_plain = false;
            self.shifts.schedule(roster.begin(self.now), place);
        }
    }

    /// Changes the number of units of a resource.
    pub fn set_capacity<R: Resources<Time = T>>(
        &mut self,
        shared: &mut R,
        place: Place,
        capacity: usize,
    ) {
        let resource = shared.__resource_mut(place);
        self.start_resource::<R>(resource, place);
        resource.units.capacity = capacity;
        resource.recount(self.now);
        match resource.shift_end {
            ShiftEnd::Finish => {}
            ShiftEnd::Overtime => {
                resource.units.shift = resource.units.shift.wrapping_add(1);
                resource.units.taken = 0;
                resource.holders.clear();
            }
            ShiftEnd::Preempt => self.evict_down_to(resource, resource.units.in_service),
        }
        self.notify_resource(resource, place);
    }

    /// Puts that many units out of order, or else the whole resource.
    pub fn break_down<R: Resources<Time = T>>(
        &mut self,
        shared: &mut R,
        place: Place,
        units: Option<usize>,
    ) {
        let resource = shared.__resource_mut(place);
        self.start_resource::<R>(resource, place);
        // Those who finish their work after a shift go on, unless it is their units that break.
        let past_capacity = resource.units.taken.saturating_sub(resource.units.in_service);
        match units {
            Some(units) => resource.units.broken = resource.units.broken.saturating_add(units),
            None => resource.units.outages += 1,
        }
        resource.recount(self.now);
        let spared = units.map_or(0, |_| resource.units.in_service + past_capacity);
        self.evict_down_to(resource, spared);
        self.notify_resource(resource, place);
    }

    /// Undoes a `break_down` of that many units, or else of the whole resource.
    pub fn repair<R: Resources<Time = T>>(
        &mut self,
        shared: &mut R,
        place: Place,
        units: Option<usize>,
    ) {
        let resource = shared.__resource_mut(place);
        let (count, repaired) = match units {
            Some(units) => (&mut resource.units.broken, units),
            None => (&mut resource.units.outages, 1),
        };
        let Some(left) = count.checked_sub(repaired) else {
            let name = PlaceInfo::name_of::<R>(place);
            let does =
                format_args!("repairs `{name}`, but no `break_down` of that form is left to undo");
            return self.refuse(ErrorKind::InvalidRequest, does);
        };
        *count = left;
        resource.recount(self.now);
        self.notify_resource(resource, place);
    }

    fn evict_down_to(&mut self, resource: &mut Resource<T>, units: usize) {
        while resource.units.taken > units
            && let Some(holder) = resource.holders.first(|entry| self.table.is_holder(entry))
        {
            resource.holders.remove_first();
            self.evict(resource, holder.owner, Return::ToItsPlace);
        }
    }

    /// Sets the clock to `now`, after each change of shift up to then.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn move_to<R: Resources<Time = T>>(&mut self, shared: &mut R, now: T) {
        if !self.is_plain && !self.shifts.is_empty() {
            self.change_shifts(shared, now);
        }
        self.now = now;
    }

    /// A change lies before `now` only if it concerned no process, so that the model did not wake for it.
    #[cold]
    #[inline(never)]
    fn change_shifts<R: Resources<Time = T>>(&mut self, shared: &mut R, now: T) {
        while self.shifts.next_time() <= now {
            self.now = self.shifts.next_time();
            let Some(place) = self.shifts.pop_due(self.now) else { break };
            let Some(roster) = &mut shared.__resource_mut(place).roster else { continue };
            let Some(end) = roster.change() else {
                let name = PlaceInfo::name_of::<R>(place);
                let message = format_args!("a shift of `{name}` is too short to move the clock");
                return self.fail(ErrorKind::ZeroDelayLoop, message);
            };
            let capacity = roster.capacity();
            self.shifts.schedule(end, place);
            self.set_capacity(shared, place, capacity);
        }
    }

    /// Whether a change of shift could let a process go on, or stop one.
    #[inline(never)]
    pub(super) fn shifts_matter<R: Resources<Time = T>>(&self, shared: &R) -> bool {
        self.shifts.events().any(|&place| {
            let resource = shared.__resource(place);
            resource.line.waiting() > 0
                || resource.shift_end == ShiftEnd::Preempt && resource.held() > 0
                || PlaceInfo::of::<R>(place).is_watched && !self.conditions.is_empty()
        })
    }
}
