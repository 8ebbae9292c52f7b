//! What a search is asked: its properties, its inputs and its bounds.

use std::boxed::Box;
use std::string::String;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::vec::Vec;

use super::inputs::Input;
use crate::base::{Detail, Time};
use crate::kernel::traits::Model;
use crate::modelling::statistic_reads;
use crate::run::script::Scripted;

pub(super) struct Condition<'a, M> {
    test: Box<dyn Fn(&M) -> bool + Sync + 'a>,
    has_read_statistics: AtomicBool,
}

impl<'a, M> Condition<'a, M> {
    pub(super) fn new(test: impl Fn(&M) -> bool + Sync + 'a) -> Self {
        Self { test: Box::new(test), has_read_statistics: AtomicBool::new(false) }
    }

    #[inline]
    pub(super) fn holds(&self, model: &M) -> bool {
        let (holds, has_read) = statistic_reads::watching(|| (self.test)(model));
        // Threads that all wrote here would slow each other.
        if has_read && !self.has_read_statistics() {
            self.has_read_statistics.store(true, Ordering::Relaxed);
        }
        holds
    }

    fn has_read_statistics(&self) -> bool {
        self.has_read_statistics.load(Ordering::Relaxed)
    }
}

/// The place of [`Claim::NoFault`] among the properties.
pub(super) const NO_FAULT: usize = 0;

pub(super) struct Plan<'a, M: Model> {
    pub properties: Vec<Property<'a, M>>,
    pub obligations: Vec<Obligation<'a, M>>,
    pub inputs: Vec<Input<'a, M::Inputs>>,
    pub orders: Scripted,
    pub detail: Detail,
    pub limits: Limits<M::Time>,
}

pub(super) struct Property<'a, M> {
    pub name: String,
    pub claim: Claim<'a, M>,
}

pub(super) enum Claim<'a, M> {
    NoFault,
    NoZeroTimeLoop,
    Always(Condition<'a, M>),
    Reachable(Condition<'a, M>),
    /// The condition says where the model may rest.
    NoDeadlock(Condition<'a, M>),
    /// The obligation at this place is always met.
    Met(usize),
    /// No claim, but the question when the obligation at this place is met.
    Timed(usize),
}

/// Something that has to follow. Whether it is pending, and for how much longer, is part of the state.
pub(super) struct Obligation<'a, M: Model> {
    /// Without one, it arises once, at the start.
    pub trigger: Option<Condition<'a, M>>,
    pub response: Condition<'a, M>,
    pub within: M::Time,
}

pub(super) struct Limits<T> {
    pub states: u32,
    pub steps: u64,
    pub time: T,
    pub bytes: u64,
    pub timeout: Duration,
    pub threads: Option<usize>,
    /// Whether the search goes on after a counterexample.
    pub keeps_going: bool,
}

/// The number of a state fits a `u32`, and so does one more batch of them.
pub(super) const MOST_STATES: u32 = 4_000_000_000;

impl<M: Model> Plan<'_, M> {
    /// The name of a property that has read a statistic, though those are left out of the state.
    pub(super) fn reader_of_what_is_left_out(&self) -> Option<&str> {
        let has_read = |property: &&Property<'_, M>| match &property.claim {
            Claim::NoFault | Claim::NoZeroTimeLoop => false,
            Claim::Always(condition)
            | Claim::Reachable(condition)
            | Claim::NoDeadlock(condition) => condition.has_read_statistics(),
            Claim::Met(obligation) | Claim::Timed(obligation) => {
                let Obligation { trigger, response, .. } = &self.obligations[*obligation];
                trigger.iter().chain([response]).any(Condition::has_read_statistics)
            }
        };
        let reader = self.properties.iter().find(has_read).filter(|_| !self.detail.statistics);
        reader.map(|property| property.name.as_str())
    }

    pub(super) fn new() -> Self {
        let properties =
            [("no error", Claim::NoFault), ("no zero-time loop", Claim::NoZeroTimeLoop)];
        Self {
            properties: properties
                .map(|(name, claim)| Property { name: name.into(), claim })
                .into(),
            obligations: Vec::new(),
            inputs: Vec::new(),
            orders: Scripted { ties: true, bags: false },
            detail: Detail { statistics: true, serial_numbers: false },
            limits: Limits {
                states: MOST_STATES,
                steps: u64::MAX,
                time: Time::INFINITY,
                bytes: 2 << 30,
                timeout: Duration::MAX,
                threads: None,
                keeps_going: false,
            },
        }
    }
}
