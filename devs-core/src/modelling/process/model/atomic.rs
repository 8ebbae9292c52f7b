//! The functions of the atomic model: a transition runs every process that can go on in its instant.

use std::hint::cold_path;
use std::ops::ControlFlow;
use std::vec::Vec;

use super::process_model::{ProcessModel, Processes};
use crate::base::info::ModelInfo;
use crate::base::{Cause, Clock, ClockUse, Deadline, Error, ErrorKind, Result, Time};
use crate::event::{Activity, Quantities};
use crate::kernel::engines::simulator::AtomicSimulator;
use crate::kernel::traits::{Atomic, HasEngine, Implements, Interface, Model, ReadBack};
use crate::modelling::process::data::Place;
use crate::modelling::process::facilities::{PlaceInfo, Stock};
use crate::modelling::process::scheduler::Stocks;

impl<S: ProcessModel> HasEngine for Processes<S> {
    type Engine = AtomicSimulator;
    const __EMPTIES_INPUTS: bool = true;

    #[inline]
    fn __clock_use(&self) -> ClockUse {
        ClockUse { now: S::__READS_NOW, elapsed: false }
    }

    #[inline]
    fn __read_back() -> Option<ReadBack<Self>> {
        S::__read_back()
    }
}

impl<S: ProcessModel> Model for Processes<S> {
    type Time = S::Time;
    type Inputs = S::__Inputs;
    type Outputs = S::__Outputs;

    fn info() -> &'static ModelInfo {
        S::__info()
    }
}

#[diagnostic::do_not_recommend]
impl<I: Interface, S> Implements<I> for Processes<S> where
    S: ProcessModel<Time = I::Time, __Inputs = I::Inputs, __Outputs = I::Outputs>
{
}

impl<S: ProcessModel> Atomic for Processes<S> {
    fn start_at(&mut self, now: S::Time) {
        let Self { shared, scheduler, buffers, .. } = self;
        scheduler.move_to(shared, now);
        for place in PlaceInfo::all(shared) {
            scheduler.start_resource::<S>(shared.__resource_mut(place), place);
        }
        shared.__stocks(buffers, &mut |stock| scheduler.start_stock(stock));
        shared.__statistics(&mut |statistic| statistic.__start_exactly_at(now.into()));
        self.places = started_places(shared);
        // The first transition finds out what is next.
        self.next = if scheduler.table.alive() > 0 { now } else { Time::INFINITY };
    }

    #[inline]
    fn ta(&self) -> S::Time {
        Clock::new(self.scheduler.now, Time::ZERO, Time::ZERO).until(self.next)
    }

    #[inline]
    fn __deadline(&self) -> Option<S::Time> {
        Some(self.next)
    }

    #[inline]
    fn output(&self, y: &mut S::__Outputs, _: Clock<S::Time>) {
        S::__output(&self.buffers, y);
    }

    #[inline]
    fn internal(&mut self, clock: Clock<S::Time>) {
        S::__clear_output(&mut self.buffers);
        self.scheduler.move_to(&mut self.shared, clock.now());
        self.run(true);
    }

    fn external(&mut self, x: &mut S::__Inputs, clock: Clock<S::Time>) -> Deadline<S::Time> {
        self.scheduler.move_to(&mut self.shared, clock.now());
        S::__receive(x, &mut self.buffers, &mut self.scheduler);
        self.run(false);
        Deadline::At(self.next)
    }

    fn discard_warm_up(&mut self, now: S::Time) {
        let Self { shared, scheduler, buffers, .. } = self;
        // This is no transition, so `ta` must stay as it is.
        let last = scheduler.now;
        scheduler.move_to(shared, now);
        scheduler.now = last;
        for place in PlaceInfo::all(shared) {
            shared.__resource_mut(place).discard(now);
        }
        shared.__stocks(buffers, &mut |stock| stock.discard(now));
        shared.__statistics(&mut |statistic| statistic.__discard_exactly_at(now.into()));
    }

    #[inline]
    fn __check(&self) -> Result<()> {
        self.scheduler.fault.as_ref().map_or(Ok(()), |fault| Err(fault.clone()))
    }

    fn quantities(model: &Self, quantities: &mut Quantities<'_>) {
        model.add_quantities(quantities);
    }

    fn __activities(&self) -> Option<Vec<Activity>> {
        self.scheduler.activities(&self.shared)
    }

    fn __check_edit(&self) -> Result<()> {
        if started_places(&self.shared) >= self.places {
            return Ok(());
        }
        let message = "a resource, store or level was replaced or removed, and would lose its processes; \
                       to change it, inject a message for a process that calls `set_capacity`, `put` or `get`";
        Err(Error::new(Cause::Stated { kind: ErrorKind::ShapeChanged, message: message.into() }))
    }
}

fn started_places<S: ProcessModel>(shared: &S) -> usize {
    let resources = PlaceInfo::all(shared).into_iter();
    resources.filter(|&place| shared.__resource(place).is_started).count()
        + shared.__started_stocks()
}

impl<S: ProcessModel> Processes<S> {
    fn run(&mut self, is_internal: bool) {
        let Self { shared, scheduler, buffers, .. } = self;
        scheduler.begin_transition();
        let next = loop {
            let (slot, wake) =
                match scheduler.next(shared, &mut WithPorts::<S>(buffers), is_internal) {
                    ControlFlow::Continue(next) => next,
                    ControlFlow::Break(next) => break next,
                };
            let Some(frame) = scheduler.table[slot].frame.take() else {
                // It was cancelled before its start.
                cold_path();
                scheduler.table.remove(slot);
                continue;
            };
            scheduler.running.slot = slot;
            scheduler.running.wake = wake;
            if !shared.__resume(frame, buffers, scheduler) {
                scheduler.end(shared, slot);
            }
        };
        self.next = if S::__has_output(buffers) { scheduler.now } else { next };
    }
}

/// The stocks of the shared struct, and those of the ports in these buffers.
struct WithPorts<'a, S: ProcessModel>(&'a mut S::__Buffers);

impl<S: ProcessModel> Stocks<S> for WithPorts<'_, S> {
    #[inline]
    fn stock<'a>(&'a mut self, shared: &'a mut S, place: Place) -> &'a mut Stock {
        shared.__stock(self.0, place)
    }
}
