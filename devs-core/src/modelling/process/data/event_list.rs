//! Future events that can be cancelled.

use std::fmt;
use std::marker::PhantomData;

use super::queue::{Entry, Queue, in_order};
use super::slab::Slab;
use crate::base::{Explorable, Serial, StateVector, Time};

/// Future events by their times, for a model that is written as routines which schedule events.
///
/// Events of one time come in the order in which they were scheduled. Each operation takes logarithmic
/// time on average.
///
/// ```
/// use devs_core::prelude::*;
/// use devs_core::process::{EventKey, EventList};
///
/// /// Rings for each name that has been silent for 10.
/// #[derive(Debug, Default)]
/// struct Watchdog {
///     alarms: EventList<usize>,
///     keys: [Option<EventKey>; 2],
///     state: Watch,
/// }
///
/// #[atomic(impl Watchdog)]
/// #[inputs(alive: usize)]
/// #[outputs(silent: usize)]
/// #[external(alive(name) => {
///     if let Some(key) = self.keys[name] {
///         self.alarms.cancel(key);
///     }
///     self.keys[name] = Some(self.alarms.schedule(clock.now() + 10.0, name));
///     Armed { left: clock.until(self.alarms.next_time()) }
/// })]
/// #[derive(Debug)]
/// enum Watch {
///     #[initial]
///     Idle,
///     #[ta(left)]
///     #[output(silent(*name) if let Some(name) = self.alarms.due(clock.now()))]
///     #[internal({
///         self.alarms.pop_due(clock.now());
///         Armed { left: clock.until(self.alarms.next_time()) }
///     })]
///     Armed { left: f64 },
/// }
///
/// let mut sim = Simulator::parallel(Watchdog::default())?;
/// sim.inject(|x| x.alive.send(0))?;
/// sim.run_until(4.0)?;
/// sim.inject(|x| x.alive.send(0))?;
/// assert_eq!(sim.next_time(), 14.0);
/// # Ok::<(), devs_core::Error>(())
/// ```
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct EventList<E, T = f64> {
    /// Its first entry is always live.
    queue: Queue,
    events: Slab<Option<Scheduled<E>>>,
    scheduled: u64,
    #[cfg_attr(feature = "serde", serde(skip))]
    time: PhantomData<fn() -> T>,
}

#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Scheduled<E> {
    number: u64,
    event: E,
}

/// Names one event of an [`EventList`], and no later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct EventKey {
    slot: u32,
    number: u64,
}

impl<E, T: Time> EventList<E, T> {
    /// A list without events.
    pub const fn new() -> Self {
        Self { queue: Queue::new(), events: Slab::new(), scheduled: 0, time: PhantomData }
    }

    /// Adds an event at this time of the run's clock.
    ///
    /// An event in the past, or at NaN, is never due. It becomes the [next time](Self::next_time), so the
    /// simulator reports the time advance that leads to it.
    pub fn schedule(&mut self, time: T, event: E) -> EventKey {
        let number = self.scheduled;
        self.scheduled += 1;
        let slot = self.events.insert(Some(Scheduled { number, event }));
        // The key -1 is that of a NaN with a sign, and the sum makes 0.0 of -0.0.
        let key = if time.to_f64().is_nan() { -1 } else { (time + T::ZERO).key() };
        let entry = Entry { key, order: number, owner: slot };
        self.queue.push(entry, |entry| is_live(&self.events, entry));
        EventKey { slot, number }
    }

    /// Takes an event out, and returns it unless it has happened or been cancelled already.
    pub fn cancel(&mut self, key: EventKey) -> Option<E> {
        self.events.get(key.slot)?;
        let scheduled =
            self.events[key.slot].take_if(|scheduled| scheduled.number == key.number)?;
        self.events.free(key.slot);
        self.queue.first(|entry| is_live(&self.events, entry));
        Some(scheduled.event)
    }

    /// The time of the next event, which is infinite if there is none.
    #[inline]
    pub fn next_time(&self) -> T {
        self.queue.peek().map_or(T::INFINITY, |entry| T::from_key(entry.key))
    }

    /// The next event, if its time is `now`. This is for λ, which cannot change the list.
    pub fn due(&self, now: T) -> Option<&E> {
        let scheduled = self.events[self.due_key(now)?.slot].as_ref()?;
        Some(&scheduled.event)
    }

    /// Takes the next event out, if its time is `now`.
    pub fn pop_due(&mut self, now: T) -> Option<E> {
        self.cancel(self.due_key(now)?)
    }

    /// How many events are to come.
    #[inline]
    pub fn len(&self) -> usize {
        self.events.len()
    }

    /// Whether no event is to come.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The events, in no order.
    pub(crate) fn events(&self) -> impl Iterator<Item = &E> {
        self.events.iter().filter_map(|(_, scheduled)| Some(&scheduled.as_ref()?.event))
    }

    fn in_order(&self) -> impl Iterator<Item = (Entry, &E)> {
        let entries = in_order(self.queue.iter().filter(|&entry| is_live(&self.events, entry)));
        entries.filter_map(|entry| Some((entry, &self.events[entry.owner].as_ref()?.event)))
    }

    fn due_key(&self, now: T) -> Option<EventKey> {
        let next = self.queue.peek().filter(|next| T::from_key(next.key) == now)?;
        Some(EventKey { slot: next.owner, number: next.order })
    }
}

fn is_live<E>(events: &Slab<Option<Scheduled<E>>>, entry: Entry) -> bool {
    events[entry.owner].as_ref().is_some_and(|scheduled| scheduled.number == { entry.order })
}

impl<E, T: Time> Default for EventList<E, T> {
    fn default() -> Self {
        Self::new()
    }
}

/// The times and their events, the next one first.
impl<E: fmt::Debug, T: Time> fmt::Debug for EventList<E, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let events = self.in_order().map(|(entry, event)| (T::from_key(entry.key), event));
        f.debug_map().entries(events).finish()
    }
}

impl<E: Explorable, T: Time> Explorable for EventList<E, T> {
    fn describe(&self, state: &mut StateVector) {
        state.list(self.in_order(), |(entry, event), state| {
            state.instant(T::from_key(entry.key));
            state.serial(Serial::Event, entry.order);
            event.describe(state);
        });
    }
}

impl Explorable for EventKey {
    fn describe(&self, state: &mut StateVector) {
        state.serial(Serial::Event, self.number);
    }
}
